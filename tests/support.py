import io
import warnings
import zipfile
from email.message import EmailMessage

import pymupdf

import textlayer
from synthetic_samples import FOLDER
from synthetic_samples.typeset import to_bytes, write
from textlayer.model.report import all_findings
from textlayer.report.formats import RunFacts, choose_format

# The --timeout for a page that hangs. A sound page must keep within it on a busy machine.
HANG_SECONDS = 6


def check(document, **options):
    """The report on a PyMuPDF document, or on bytes."""
    content = document if isinstance(document, bytes) else to_bytes(document)
    return textlayer.check(content, **options)


def long_scan(pages):
    """Its pages are small, and so are quickly checked."""
    source = pymupdf.open()
    write(source.new_page(width=420, height=110), top=20, left=12)
    picture = source[0].get_pixmap(dpi=100, colorspace="gray")
    scan = pymupdf.open()
    scan.new_page(width=420, height=110).insert_image(source[0].rect, pixmap=picture)
    for _ in range(pages - 1):
        scan.fullcopy_page(0)
    return scan


def zipped(files, method=zipfile.ZIP_DEFLATED):
    """`files` maps names to bytes, or lists such pairs."""
    with zipfile.ZipFile(file := io.BytesIO(), "w", method) as archive, warnings.catch_warnings():
        warnings.simplefilter("ignore")  # of a name that is used twice
        for name, content in files.items() if isinstance(files, dict) else files:
            archive.writestr(name, content)
    return file.getvalue()


def mail(files, **options):
    message = EmailMessage()
    message["From"], message["Subject"] = "client@example.org", "Files for a quote"
    message.set_content("Here they are.")
    for name, content in files.items():
        message.add_attachment(content, "application", "octet-stream", filename=name, **options)
    return message


def findings(report, rule):
    return [finding for finding in all_findings(report) if finding.rule == rule]


def sample(name):
    return FOLDER / f"{name}.pdf"


def render(format, reports, settings=None, **options):
    run = RunFacts(settings or textlayer.Settings(), **options)
    for report in reports:
        run.summary.add(report)
    return "".join(choose_format(format, None).load()(reports, run))


def flowed(output):
    """Terminal output without its line wrapping."""
    return " ".join(output.split())
