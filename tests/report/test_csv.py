import csv
import io
import re

import pytest
from support import sample

from synthetic_samples.typeset import PROSE, prose, scan_of, to_bytes

WORDS = len(PROSE.split())


def rows(output):
    assert output.startswith("\ufeff")
    return list(csv.DictReader(io.StringIO(output[1:], newline="")))


def test_a_row_for_each_file_and_a_total_without_any_profile(cli, save):
    save("Übersetzung, neu.pdf", prose(pages=2))
    done = cli("--format", "csv", "Übersetzung, neu.pdf", sample("unmapped-characters"))
    sound, garbled, total = rows(done.stdout)
    assert (sound["File"], sound["Trusted words"]) == ("Übersetzung, neu.pdf", str(2 * WORDS))
    assert (garbled["Suspect words"], garbled["Characters right"]) == (str(WORDS), "no")
    assert (total["File"], total["Pages"], total["Total words"]) == ("Total", "5", str(5 * WORDS))
    assert done.returncode == 1


def test_an_unchecked_file_has_no_count_and_the_total_says_so(cli):
    missing, _, total = rows(cli("--format", "csv", "gone.pdf", sample("blank-page")).stdout)
    assert (missing["Verdict"], missing["Total words"]) == ("error", "")
    assert "too low" in total["Summary"]


def test_page_ranges_cannot_be_read_as_dates(cli, save):
    save("scan.pdf", scan_of(prose(pages=3)))
    assert rows(cli("--format", "csv", "scan.pdf").stdout)[0]["OCR pages"] == "p. 1-3"


@pytest.mark.parametrize("delimiter", [",", ";"])
def test_no_cell_starts_a_formula(cli, save, delimiter):
    names = ["=1+1.pdf", "+1.pdf", "-1.pdf", "@SUM(1).pdf", " =1.pdf", "a;=1+1;.pdf", "＝1.pdf"]
    for name in names:
        save(name, prose())
    output = cli("--format", "csv", "--", *names).stdout
    cells = [c for row in csv.reader(io.StringIO(output[1:]), delimiter=delimiter) for c in row]
    assert sum(".pdf" in cell for cell in cells) >= len(names)  # "Same as" names one too
    assert not [cell for cell in cells if re.match(r'[\s"]*[=+\-@＝]', cell)]


def test_the_sheet_marks_estimates_copies_and_files_that_were_not_counted(cli, save):
    content = to_bytes(prose())
    save("in/a.pdf", content), save("in/b.pdf", content), save("in/c.pdf", scan_of(prose()))
    save("in/d.docx", b"PK")
    done = cli("--format", "csv", "in")
    first, copy, scan, word, once, total = rows(done.stdout)
    counts = [row["Count"] for row in (first, scan, word, total)]
    assert counts == ["exact", "estimate", "not counted", "estimate"]
    assert (copy["Same as"], word["Total words"]) == (first["File"], "")
    assert int(total["Total words"]) - int(once["Total words"]) == WORDS
    assert first["Characters with spaces"] == str(len(" ".join(PROSE.split())))
    assert done.returncode == 1
