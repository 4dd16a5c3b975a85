"""Keeps Discord's messages equal to what is stored, for tables and everything else."""
