"""Pictures of standings and ratings."""
