"""The `euchre` command: one module a subcommand."""
