"""The OCRmyPDF command for a file's pages that need OCR. docs/output.md compares its modes."""

import os
import shlex
from collections import Counter
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from textlayer.config.languages import Language, parse_languages
from textlayer.config.settings import Settings
from textlayer.model.findings import Action
from textlayer.model.page_ranges import format_pages
from textlayer.model.report import PageReport, Report
from textlayer.model.scripts import is_displayable

STAND_IN = "input.pdf"  # for what has no name that a shell could be given, such as stdin
LEAST_LANGUAGE_SHARE = 0.1  # of the pages with text. Each further model slows OCR, and adds slips
_PICTURES_AND_OUTLINES = {"scanned-text", "outlined-text"}
_OCR_LAYERS = {"ocr-layer", "bad-ocr-layer"}
# OCRmyPDF 17's own renderer puts junk into Indic syllables. Tesseract's does not, but MuPDF reads
# its right-to-left words backwards.
_INDIC = {"DEVANAGARI", "BENGALI", "GURMUKHI", "GUJARATI", "ORIYA"}
_INDIC |= {"TAMIL", "TELUGU", "KANNADA", "MALAYALAM", "SINHALA"}
_RIGHT_TO_LEFT = {"ARABIC", "HEBREW"}
_EXPANDED_ON_WINDOWS = set('%!$`"“”„')  # even between quotes, by cmd or by PowerShell


def ocr_command(report: Report, pages: Sequence[PageReport], settings: Settings) -> str | None:
    """None if there are no `pages` to mend. The report's other pages tell the language."""
    if not pages:
        return None
    options = ["ocrmypdf", _mode(report, pages)]
    if len(pages) < report.page_count:
        options += ("--pages", _quoted(format_pages(page.number for page in pages)))
    if languages := settings.lang or _guessed_languages(report):
        options += ("-l", "+".join(dict.fromkeys(language.tesseract for language in languages)))
        scripts = {language.scripts[0] for language in languages}
        if scripts & _INDIC and not scripts & _RIGHT_TO_LEFT:
            options += ("--pdf-renderer", "sandwich")
    if report.inventory and report.inventory.signed:
        options.append("--invalidate-digital-signatures")
    # The default output is PDF/A, whose conversion rewrites the sound pages too.
    options += ("--rotate-pages", "--output-type", "pdf")

    name = _usable_name(report.path, settings)
    stem = name[:-4] if name.lower().endswith(".pdf") else name
    source, target = _quoted(name), _quoted(_free_name(f"{stem}.ocr", settings))
    if not (report.inventory and report.inventory.encryption):
        return " ".join([*options, source, target])
    # OCRmyPDF refuses any encrypted file, even one that opens without a password.
    password = " --password=PASSWORD" if settings.for_file(report.path).password else ""
    unlocked = _quoted(_free_name(f"{stem}.decrypted", settings))
    decrypt = f"qpdf --decrypt{password} {source} {unlocked} --warning-exit-0"
    return " ".join([decrypt, "&&", *options, unlocked, target])


def ocr_caveats(report: Report, settings: Settings) -> tuple[str, ...]:
    """What a person should know before running the report's command."""
    caveats = []
    if _usable_name(report.path, settings) == STAND_IN != report.path:
        caveats.append(f"Save the file as {STAND_IN} first.")
    if not settings.lang and (guessed := _guessed_languages(report)):
        names = " and ".join(dict.fromkeys(language.name for language in guessed))
        caveats.append(f"It reads {names}, which is a guess: name another language with --lang.")
    elif not settings.lang:
        caveats.append("It reads English only: for any other language, check again with --lang.")
    if report.inventory and report.inventory.signed:
        caveats.append("The copy's digital signature will not be valid, so keep the original.")
    if report.inventory and report.inventory.encryption:
        replace_password = " Replace PASSWORD." if settings.password else ""
        caveats.append(f"The two copies that it writes are not encrypted.{replace_password}")
    return tuple(caveats)


def _guessed_languages(report: Report) -> tuple[Language, ...]:
    """The commonest of each script, and English for the Latin letters that most texts have."""
    counts = Counter(code for page in report.pages for code in page.languages)
    least = LEAST_LANGUAGE_SHARE * sum(bool(p.characters or p.languages) for p in report.pages)
    by_script: dict[str, Language] = {}
    for language in parse_languages(code for code, n in counts.most_common() if n >= least):
        by_script.setdefault(language.scripts[0], language)
    if not by_script:
        return ()
    return parse_languages([*by_script.values(), *([] if "LATIN" in by_script else ["en"])])


def _mode(report: Report, pages: Sequence[PageReport]) -> str:
    """The lightest mode that mends all of the pages."""
    findings = [finding for page in pages for finding in page.findings]
    causes = {finding.rule for finding in findings if finding.action is Action.OCR}
    # Only a new picture of the page is rid of wrong text, and of every kind of old layer.
    if causes - _PICTURES_AND_OUTLINES or _OCR_LAYERS & {finding.rule for finding in findings}:
        return "--force-ocr"
    # OCRmyPDF skips a page that draws any text at all, be it a space.
    with_text = {number for font in report.fonts for number in font.pages}
    if with_text.isdisjoint(page.number for page in pages):
        return "--skip-text"
    # --redo-ocr keeps the live text beside a picture, but refuses a file that has a form.
    return "--force-ocr" if report.inventory and report.inventory.has_form else "--redo-ocr"


def _usable_name(path: str, settings: Settings) -> str:
    unsafe = os.name == "nt" and not _EXPANDED_ON_WINDOWS.isdisjoint(path)
    if unsafe or not (all(map(is_displayable, path)) and _is_file(path, settings)):
        return STAND_IN
    # Both programs would take these for an option, or for a file of options.
    return f".{os.sep}{Path(path)}" if path.startswith(("-", "@")) else path


def _is_file(path: str, settings: Settings) -> bool:
    """An upload is a file on its sender's machine, and must learn nothing of this one's."""
    return "!" not in path if settings.uploaded else os.path.isfile(path)  # noqa: PTH113 (never raises)


def _free_name(stem: str, settings: Settings) -> str:
    """Both programs overwrite without asking."""
    names = (f"{stem}.pdf" if number == 1 else f"{stem}-{number}.pdf" for number in count(1))
    return next(name for name in names if settings.uploaded or not os.path.lexists(name))


def _quoted(argument: str) -> str:
    return f'"{argument}"' if os.name == "nt" else shlex.quote(argument)
