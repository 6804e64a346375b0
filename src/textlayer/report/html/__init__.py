"""The visual report: one HTML file that loads nothing."""
