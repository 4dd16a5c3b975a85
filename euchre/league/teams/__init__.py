"""Tournaments of fixed teams. Tables and brackets are derived from the matches played."""
