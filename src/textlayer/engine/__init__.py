"""From inputs to reports."""
