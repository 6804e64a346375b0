"""The page says text that it does not show."""
