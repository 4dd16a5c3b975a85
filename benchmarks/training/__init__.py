"""The scripts that make every table of fitted numbers in `euchre/players`."""
