"""A scan that says nothing can still name its script."""

import pytest

import textlayer
from synthetic_samples.typeset import prose, scan_of


@pytest.mark.parametrize(
    ("name", "models"),
    [("Договор 12", "rus+eng"), ("合同", "chi_sim+eng"), ("عقد", "ara+eng"), ("café 5 μm", None)],
)
def test_the_ocr_command_reads_the_script_of_a_scans_name(tmp_path, name, models):
    scan_of(prose()).save(path := tmp_path / f"{name}.pdf")
    command = textlayer.check(path).ocr_command
    assert f" -l {models} " in command if models else " -l " not in command
