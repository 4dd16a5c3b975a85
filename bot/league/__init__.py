"""Running a server's league. Each function takes the database and a server, and no Discord."""
