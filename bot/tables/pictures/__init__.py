"""Pictures of a table in play, and of a finished hand."""
