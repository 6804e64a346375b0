"""Judges an OCR layer against the picture that it lies on."""
