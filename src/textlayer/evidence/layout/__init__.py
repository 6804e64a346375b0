"""Meaning that lies in where glyphs stand and what is drawn beside them, and does not copy."""
