from textlayer.evidence.ink.search_area import find_search_area as find_doubt

__all__ = ["find_doubt"]
