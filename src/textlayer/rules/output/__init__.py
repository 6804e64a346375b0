"""Faults in what a converter made of the file."""
