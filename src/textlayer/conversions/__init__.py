"""Judges what a converter made of a PDF."""
