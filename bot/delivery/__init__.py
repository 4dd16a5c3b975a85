"""Makes Discord's messages match the tables, within Discord's limits."""
