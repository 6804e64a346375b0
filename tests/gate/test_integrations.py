"""The pre-commit hook, the GitHub Action and the OCR recipe, with the real tools.

With TEXTLAYER_TEST_INSTALL set, the first two install textlayer afresh, from a package index.
"""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pymupdf
import pytest
import yaml
from support import sample

from synthetic_samples.typeset import prose, scan_of

pytestmark = pytest.mark.integration

ROOT = Path(__file__).parents[2]
ACTION = yaml.safe_load((ROOT / "action.yml").read_text(encoding="utf-8"))
INSTALL = bool(os.environ.get("TEXTLAYER_TEST_INSTALL"))
PATH = os.pathsep.join([os.environ["PATH"], sysconfig.get_path("scripts")])


def needs(*programs):
    missing = [name for name in programs if not shutil.which(name, path=PATH)]
    return pytest.mark.skipif(bool(missing), reason=f"needs {missing}")


def run(folder, *command, **variables):
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("GIT_", "GITHUB_"))}
    if INSTALL:
        inherited.pop("PYTHONPATH", None)
    env = {**inherited, "PATH": PATH, **{name: str(value) for name, value in variables.items()}}
    return subprocess.run(command, cwd=folder, env=env, capture_output=True, encoding="utf-8")


def git(folder, *arguments, **variables):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    return run(folder, "git", *identity, *arguments, **variables)


@pytest.fixture
def release(tmp_path):
    """What a user's tools would fetch: the project, committed."""
    folder = tmp_path / "release"
    shutil.copytree(ROOT / "src", folder / "src", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".pre-commit-hooks.yaml", "action.yml"):
        shutil.copy(ROOT / name, folder)
    for arguments in (["init"], ["add", "."], ["commit", "-m", "Release"], ["tag", "v0"]):
        git(folder, *arguments).check_returncode()
    return folder


@needs("git", "pre-commit", "textlayer")
def test_the_hook_stops_a_commit_of_a_failing_pdf(release, save, tmp_path):
    hook = {"id": "textlayer"} | ({} if INSTALL else {"language": "system"})
    config = {"repos": [{"repo": str(release), "rev": "v0", "hooks": [hook]}]}
    project = save("project/.pre-commit-config.yaml", json.dumps(config).encode()).parent
    save("project/textlayer.toml", b'exclude = ["scans/"]')
    save("project/scans/known.pdf", sample("scanned-text").read_bytes())
    save("project/sound.pdf", sample("scanned-text.sound").read_bytes())
    home = {"PRE_COMMIT_HOME": tmp_path / "cache"}
    git(project, "init")
    run(project, "pre-commit", "install", **home).check_returncode()

    git(project, "add", ".")
    accepted = git(project, "commit", "-m", "Sound", **home)
    assert (accepted.returncode, "Passed" in accepted.stderr) == (0, True), accepted.stderr

    save("project/New Scan.PDF", sample("scanned-text").read_bytes())
    git(project, "add", ".")
    stopped = git(project, "commit", "-m", "Scan", **home)
    assert stopped.returncode == 1
    assert "FAIL New Scan.PDF" in stopped.stderr

    run(project, "textlayer", "check", ".", "--write-baseline", "known.toml").check_returncode()
    hook["args"] = ["--baseline", "known.toml"]
    save("project/.pre-commit-config.yaml", json.dumps(config).encode())
    git(project, "add", ".")
    assert git(project, "commit", "-m", "Known scan", **home).returncode == 0


@needs("git", "actionlint")
def test_actionlint_accepts_the_action_and_its_steps(release, save):
    inputs = {name: entry["default"] for name, entry in ACTION["inputs"].items()}
    declared = {name: {"type": "string"} for name in inputs}

    def lint(steps):
        job = {"runs-on": "ubuntu-latest", "steps": steps}
        workflow = {"on": {"workflow_call": {"inputs": declared}}, "jobs": {"pdfs": job}}
        save("release/.github/workflows/pdfs.yml", yaml.safe_dump(workflow).encode())
        return run(release, "actionlint")

    # It reads an action's metadata where one is used, but steps only in a workflow.
    done = lint([{"uses": "./", "with": inputs}, *ACTION["runs"]["steps"]])
    assert done.returncode == 0, done.stdout + done.stderr
    assert '"pathz" is not defined' in lint([{"uses": "./", "with": {"pathz": "."}}]).stdout
    assert not any("${{" in step.get("run", "") for step in ACTION["runs"]["steps"])


@needs("git", "bash", "textlayer")
def test_the_actions_scripts_annotate_and_take_inputs_as_text(release, save, tmp_path):
    steps = {step["id"]: step for step in ACTION["runs"]["steps"]}
    name = "$(touch ran) `touch ran`.pdf"
    workspace = save(f"workspace/{name}", sample("scanned-text").read_bytes()).parent
    save("workspace/venv.py", b"open('ran', 'w')")
    runner = {
        "RUNNER_TEMP": tmp_path,
        "GITHUB_ACTION_PATH": release,
        "GITHUB_OUTPUT": tmp_path / "outputs",
        "GITHUB_STEP_SUMMARY": tmp_path / "summary.md",
    }

    def step(id, **given):
        variables = dict.fromkeys(steps[id]["env"], "") | given
        return run(
            workspace, "bash", "-eo", "pipefail", "-c", steps[id]["run"], **runner, **variables
        )

    command = "textlayer"
    if INSTALL:
        step("install", PYTHON=sys.executable).check_returncode()
        command = runner["GITHUB_OUTPUT"].read_text().strip().removeprefix("command=")
    done = step("check", TEXTLAYER=command, PATHS=f"{name}\n")
    assert (done.returncode, done.stdout.startswith(f"::error file={name},")) == (1, True)
    assert "1 failed" in runner["GITHUB_STEP_SUMMARY"].read_text(encoding="utf-8")
    done = step("check", TEXTLAYER=command, PATHS=".", OUTPUT="a b.sarif", FAIL_ON="never")
    assert done.returncode == 0, done.stderr
    assert json.loads((workspace / "a b.sarif").read_bytes())["version"] == "2.1.0"
    run(workspace, command, "check", ".", "--write-baseline", "a b.toml").check_returncode()
    done = step("check", TEXTLAYER=command, PATHS=".", BASELINE="a b.toml")
    assert (done.returncode, "::error" in done.stdout) == (0, False)
    assert not (workspace / "ran").exists()


@needs("bash", "jq", "ocrmypdf", "textlayer")
def test_the_documented_recipe_sends_only_the_failing_pages_to_ocr(save, tmp_path):
    guide = (ROOT / "docs/engineers.md").read_text(encoding="utf-8")
    recipe = guide.split("```sh")[1].split("```")[0]
    document = pymupdf.open(sample("unmapped-characters"))  # sound, garbled, sound
    document.insert_pdf(scan_of(prose(), dpi=200))
    save("in.pdf", document.tobytes())
    done = run(tmp_path, "bash", "-ec", recipe, PYTHONPATH=ROOT / "src")
    assert done.returncode == 0, done.stdout + done.stderr
    mended = pymupdf.open(tmp_path / "in.ocr.pdf")
    assert [bool(page.get_images()) for page in mended] == [False, True, False, True]
    assert all("harbour office" in " ".join(page.get_text().split()) for page in mended)
