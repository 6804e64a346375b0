from textlayer.conversions.page_text import with_text

__all__ = ["with_text"]
