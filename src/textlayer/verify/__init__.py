"""Goes once public.py and measure/page.py import from conversions/."""
