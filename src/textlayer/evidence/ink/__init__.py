"""Text that a page shows as pictures or outlines."""
