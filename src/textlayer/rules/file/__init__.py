"""Faults of the file as a whole."""
