"""Points lost: judging finished games in the background, and what the figures add up to."""
