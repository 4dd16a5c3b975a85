"""Pictures of brackets and seating charts."""
