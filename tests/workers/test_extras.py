"""An option whose extra is not installed says so."""

import pytest
from processes import at_startup


@pytest.mark.parametrize(
    ("module", "arguments"), [("distributed", ["a.pdf", "--scheduler=x"]), ("fsspec", ["s3://b/"])]
)
def test_missing_extra_is_named(cli_process, tmp_path, module, arguments):
    done = cli_process(
        *arguments, env=at_startup(tmp_path, f"import sys; sys.modules[{module!r}] = None")
    )
    assert done.returncode == 2
    assert "extra" in done.stdout + done.stderr
