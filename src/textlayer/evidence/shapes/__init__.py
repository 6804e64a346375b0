"""Checks what each glyph says against how it looks. docs/glyph-shapes.md has the method."""
