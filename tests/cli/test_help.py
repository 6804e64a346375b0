"""What `--help` shows."""

import re

import pytest

from textlayer.cli.help_groups import OTHER


@pytest.mark.parametrize("command", ["check", "verify"])
def test_help_puts_every_option_in_a_group_and_the_common_ones_first(cli, command):
    titles = re.findall(r"^(\w.*):$", cli(command, "--help").stdout, re.MULTILINE)
    assert titles[:2] == ["Arguments", "Common options"]
    assert OTHER not in titles
