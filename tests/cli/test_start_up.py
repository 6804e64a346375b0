"""The command starts quickly."""

import subprocess
import sys

from support import sample

FAILING, SOUND = sample("scanned-text"), sample("scanned-text.sound")


def test_a_jsonl_run_loads_nothing_heavy_in_the_parent(cli):
    script = (
        "import sys, textlayer.cli\n"
        "try: textlayer.cli.main()\n"
        "finally: print(*sys.modules, file=sys.stderr)"
    )
    command = [sys.executable, "-c", script, "--format", "jsonl", FAILING]
    done = subprocess.run(command, cwd=cli.folder, capture_output=True, text=True)
    loaded = set(done.stderr.split())
    assert (done.returncode, "typer" in loaded) == (1, True)
    assert not loaded & {"rich", "pymupdf", "pathspec", "tomllib"}
