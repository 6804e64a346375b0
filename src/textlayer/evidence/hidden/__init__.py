"""Text that a page says and does not show: hidden text, and OCR layers."""
