"""Checks what each glyph says against how it looks. docs/method.md has the method."""
