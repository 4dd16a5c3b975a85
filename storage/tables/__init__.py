"""Tables, their seats and their logs."""
