"""A tournament of fixed teams: its entries, its overview, and what is said as it goes on."""
