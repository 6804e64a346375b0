"""Runs MuPDF in other processes, so that a hang or a crash costs one page and no more."""
