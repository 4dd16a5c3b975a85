"""What the judge found in finished games."""
