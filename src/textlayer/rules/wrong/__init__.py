"""The page says other text than it shows."""
