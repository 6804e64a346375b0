"""Sets a finding aside where a more exact one explains it."""

from collections.abc import Sequence

from textlayer.model.findings import Finding, Severity

Findings = tuple[Finding, ...]

# These say that a map is wrong. A rule that can name the encoding says more.
_WRONG_MAP = (
    "wrong-characters",
    "wrong-digits",
    "doubtful-characters",
    "unverified-text",
    "unmapped-characters",
    "unexpected-language",
)
# OCR of a page that stands in for other content would give only its notice.
_NEEDS_OCR = ("scanned-text", "outlined-text")

SUPERSEDES: dict[str, tuple[str, ...]] = {
    "bad-ocr-layer": ("doubled-text", "extra-spaces", "missing-spaces", "reading-order"),
    "cjk-radicals": ("wrong-characters",),
    "damaged-page": ("blank-page",),
    "legacy-font": (*_WRONG_MAP, "mojibake", "broken-clusters"),
    "missing-output": ("low-yield",),
    "mojibake": (*_WRONG_MAP, "private-use-characters"),
    "portfolio": _NEEDS_OCR,
    "wrong-characters": ("wrong-digits",),
    "xfa-placeholder": _NEEDS_OCR,
}
"""For a rule, the vaguer ones whose findings on the same font it replaces, unless graver."""

INCIDENTAL = (
    "characters-as-spaces",
    "detached-accents",
    "doubled-text",
    "extra-spaces",
    "lost-ligatures",
    "missing-spaces",
    "mixed-scripts",
    "raised-digits",
    "soft-hyphens",
)
"""Rules whose findings are only noise in a font that some other kind of rule fails."""


# A page of a conversion is blamed on one side: the graver, or else the file.
_FILE_SIDE = ("garbled-output", "unrecovered-text")
_CONVERTER_SIDE = (
    "added-text",
    "broken-words",
    "changed-numbers",
    "lost-text",
    "skipped-ocr-layer",
)


def split_superseded(findings: Sequence[Finding]) -> tuple[Findings, Findings]:
    """The findings that stand, gravest first, and those that a more exact one explains."""
    explaining = [finding for finding in findings if finding.rule in SUPERSEDES]
    failed_fonts = {
        finding.font_id
        for finding in findings
        if finding.severity is Severity.ERROR and finding.rule not in INCIDENTAL
    }
    lesser_side = _lesser_side(findings)
    kept: list[Finding] = []
    superseded: list[Finding] = []
    for finding in sorted(findings, key=lambda f: (-f.severity.rank, -(f.share or 0))):
        explained = any(
            finding.rule in SUPERSEDES[other.rule]
            and other.font_id in (None, finding.font_id)
            and other.severity.rank >= finding.severity.rank
            for other in explaining
        )
        explained |= finding.rule in INCIDENTAL and finding.font_id in failed_fonts
        explained |= finding.rule in lesser_side
        (superseded if explained else kept).append(finding)
    return tuple(kept), tuple(superseded)


def _lesser_side(findings: Sequence[Finding]) -> tuple[str, ...]:
    in_file, in_output = (
        max((f.severity.rank for f in findings if f.rule in side), default=-1)
        for side in (_FILE_SIDE, _CONVERTER_SIDE)
    )
    return _CONVERTER_SIDE if in_file >= in_output else _FILE_SIDE
