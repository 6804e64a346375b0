import pytest

import textlayer
from synthetic_samples.typeset import prose, to_bytes
from tools.fuzz import fault, results


@pytest.mark.integration
def test_damaged_samples_each_get_a_clean_result():
    checked = list(results(count=120, seed=0))
    assert {case.name: fault(report) for case, report in checked if fault(report)} == {}
    assert {"pass", "fail", "error"} <= {report.verdict for _, report in checked}


def test_mupdf_error_that_quotes_a_name_which_is_not_utf8():
    report = textlayer.check(to_bytes(prose()).replace(b"/Identity-H", b"/Identity-\xc8"))
    assert report.verdict in ("warn", "fail")


def test_page_too_thin_for_a_picture_keeps_its_verdict():
    document = prose()
    document.xref_set_key(document[0].xref, "MediaBox", "[0 0 2000000000 842]")
    document.xref_set_key(int(document[0].get_fonts()[0][0]), "ToUnicode", "null")
    content = to_bytes(document)
    illustrated = textlayer.check(content, settings=textlayer.Settings(examples=True))
    assert illustrated.verdict == textlayer.check(content).verdict != "error"
