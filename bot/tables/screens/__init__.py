"""A table's messages: state in, a `Screen` out."""
