"""`textlayer explain`."""

from textlayer.rules import all_rules


def test_explain_command(cli):
    listed = cli("explain").stdout
    assert [name for name in all_rules() if f"\n{name} " not in listed] == []
    assert listed.index("wrong-digits") < listed.index("does not copy\n") < listed.index("scanned-")
    assert "What to do" in cli("explain", "unmapped-characters").stdout
    misspelt = cli("explain", "unmaped-characters")
    assert misspelt.returncode == 2
    assert "'unmapped-characters'" in misspelt.stderr
