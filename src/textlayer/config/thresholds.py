"""The thresholds that turn measurements into verdicts. Users can set each of them."""

from dataclasses import dataclass

from textlayer.config.values import numbers_of


@dataclass(frozen=True)
class Thresholds:
    min_mean_characters: float = 50
    """The density floor. Under about one line a page, a file deserves a closer look."""

    low_printable_ratio: float = 0.9
    """Sound text is all printable, so a tenth that is not cannot be a stray symbol."""

    wrong_share: float = 0.05
    """A page fails from this share of wrong characters, or from twice that of spoilt words."""

    hidden_share: float = 0.3
    """A page fails from this share of its text hidden: more than a notice or a stale footer."""

    missing_share: float = 0.2
    """A page fails from this share of its running text missing: more than headings or labels."""

    def __post_init__(self) -> None:
        """A share given as 20 for 20% would let every scan through."""
        for name, value in numbers_of(Thresholds)(vars(self)).items():
            object.__setattr__(self, name, value)
