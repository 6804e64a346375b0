from textlayer.evidence.ink.render import InkRender as Look
from textlayer.evidence.ink.render import render_ink as look_at

__all__ = ["Look", "look_at"]
