"""Runs in a worker: reads each page of a file and applies the rules."""
