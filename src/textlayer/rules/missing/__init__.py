"""The page shows text that it does not say."""
