"""How strong, quick and light the computer players are, and the tool that tunes them."""
