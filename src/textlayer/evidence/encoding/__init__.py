"""Faults in which characters a page's fonts and ActualText give, and in their order."""
