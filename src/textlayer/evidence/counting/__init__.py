"""Counts of words, paragraphs and page numbers."""
