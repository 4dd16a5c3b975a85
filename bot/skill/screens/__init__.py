"""Points lost, as players read them."""
