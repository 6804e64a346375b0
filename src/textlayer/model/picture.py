"""One of a file's pictures, apart from where a page draws it."""

from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray


class Grey(NamedTuple):
    pixels: NDArray[np.uint8]
    """Grey levels, with white at 255. Row 0 is the picture's first."""
    damaged: bool
    """Whether more than its last few rows could not be decoded."""


class Picture(Protocol):
    @property
    def key(self) -> bytes:
        """The same for equal pictures, on whichever page."""

    @property
    def is_masked(self) -> bool:
        """Whether what lies under it may show through."""

    def grey(self, width: int, height: int) -> Grey:
        """The picture at this size, laid on white through its mask. A stencil is black."""

    def is_damaged(self) -> bool:
        """As `Grey.damaged`. It costs nothing once the picture has been decoded at any size."""
