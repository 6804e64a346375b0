"""`textlayer fonts`."""

from support import flowed, sample


def test_fonts_command(cli):
    output = flowed(cli("fonts", sample("unmapped-characters")).stdout)
    assert "Nimbus Sans Regular CIDFontType0 missing" in output
    assert "Nimbus Roman Regular CIDFontType0 complete" in output
    assert cli("fonts", "absent.pdf").returncode == 2
