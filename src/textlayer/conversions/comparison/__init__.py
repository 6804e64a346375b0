"""Holds a converter's output against the text of its PDF."""
