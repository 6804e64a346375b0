"""How an OCR layer compares with its picture."""

from dataclasses import dataclass
from enum import Enum, auto

from textlayer.model.findings import Box
from textlayer.model.glyphs import Ints


class Fit(Enum):
    SOUND = auto()
    DOUBLED = auto()
    SHIFTED = auto()
    """The words are right, and lie elsewhere."""
    ELSEWHERE = auto()
    """The words are the picture's, in a layout of their own."""
    PARTIAL = auto()
    """Cells of a table are left out."""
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
    letters_checked: bool = False
    """Whether the picture repeats enough of itself to show misread letters."""
    box: Box | None = None
    """Where the cells lie that are left out."""
