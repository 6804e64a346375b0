from textlayer.conversions.api import verify, verify_folders

__all__ = ["verify", "verify_folders"]
