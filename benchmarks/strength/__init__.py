"""How strong, quick and light the computer players are."""
