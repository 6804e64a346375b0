"""Holds a converter's or an extractor's text against what the pages show. Start at compare.py."""
