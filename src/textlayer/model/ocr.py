"""How an OCR layer compares with its picture."""

from dataclasses import dataclass
from enum import Enum, auto

from textlayer.model.glyphs import Ints


class Fit(Enum):
    SOUND = auto()
    DOUBLED = auto()
    SHIFTED = auto()
    """The words are right, and lie elsewhere."""
    MISREAD = auto()
    """The words are in place, and many have a wrong letter."""
    NOISY = auto()
    UNCONFIRMED = auto()
    """Well-formed words that cannot be matched, as over handwriting."""
    RUBBISH = auto()
    UNRELATED = auto()


@dataclass(frozen=True)
class Reading:
    fit: Fit
    share: float = 0
    """Of the sampled words, those at fault."""
    faulty: tuple[Ints, ...] = ()
    """The placements of some of them."""
    shift: float = 0
    """In points."""
