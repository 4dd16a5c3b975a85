"""Games written down: Euchre Game Notation and the classic transcript."""
