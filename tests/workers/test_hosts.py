"""The API gives the same protection wherever it is called from, and leaves its host alone."""

import multiprocessing
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pymupdf
import pytest
from processes import at_startup, checking, run_script, running, spinning_worker
from support import HANG_SECONDS

import textlayer
from synthetic_samples.costly import with_endless_pages
from synthetic_samples.typeset import prose, to_bytes


def test_script_without_a_main_guard_runs_once_and_keeps_one_warm_worker(save, tmp_path):
    save("a.pdf", prose())
    lines = run_script(
        tmp_path,
        """
        import os, sys, psutil, textlayer
        with open("runs", "a") as runs:
            runs.write("x")
        environment, workers = dict(os.environ), set()
        for _ in range(3):
            print(textlayer.check("a.pdf").verdict)
            workers.update(child.pid for child in psutil.Process().children())
        print(len(workers), environment == os.environ)
        print({"pymupdf", "rich", "typer"} & set(sys.modules))
        """,
    )
    assert lines == ["pass", "pass", "pass", "1 True", "set()"]
    assert (tmp_path / "runs").read_text() == "x"


@pytest.mark.integration
def test_hang_in_one_thread_leaves_the_others_alone():
    files = [with_endless_pages(1, 1), *(to_bytes(prose(pages=n)) for n in (1, 2, 3, 7))]
    settings = textlayer.Settings(limits=textlayer.Limits(page_seconds=HANG_SECONDS))
    with ThreadPoolExecutor(3) as threads:
        stuck, *others = threads.map(lambda file: textlayer.check(file, settings=settings), files)
    assert "no progress" in stuck.error
    assert others == [textlayer.check(file) for file in files[1:]]


@pytest.mark.integration
@pytest.mark.parametrize(
    "method", sorted({"spawn", "fork"} & {*multiprocessing.get_all_start_methods()})
)
def test_daemonic_worker(save, tmp_path, method):
    save("a.pdf", prose())
    lines = run_script(
        tmp_path,
        """
        import multiprocessing, sys, warnings, textlayer
        warnings.simplefilter("ignore", DeprecationWarning)  # about forking beside threads
        if __name__ == "__main__":
            before = textlayer.check("a.pdf")
            with multiprocessing.get_context(sys.argv[1]).Pool(1) as pool:
                inside = pool.apply(textlayer.check, ["a.pdf"])
            print(before.verdict, before == inside == textlayer.check("a.pdf"))
        """,
        method,
    )
    assert lines == ["pass True"]


@pytest.mark.integration
def test_thread_that_outlives_the_main_one(save, tmp_path):
    save("a.pdf", prose())
    code = """
        import threading, textlayer
        threading.Thread(target=lambda: print(textlayer.check("a.pdf").verdict)).start()
        """
    assert run_script(tmp_path, code) == ["pass"]


@pytest.mark.integration
def test_notebook(save):
    from jupyter_client.manager import run_kernel

    cell = f"import textlayer; print(textlayer.check({str(save('a.pdf', prose()))!r}).verdict)"
    messages = []
    with run_kernel(kernel_name="python3") as kernel:
        kernel.execute_interactive(cell, output_hook=messages.append, timeout=120)
    printed = [
        message["content"]["text"] for message in messages if message["msg_type"] == "stream"
    ]
    assert "".join(printed) == "pass\n"


def test_workers_import_nothing_from_the_working_directory(save, tmp_path):
    save("a.pdf", prose())
    for module in ("numpy", "pymupdf", "tarfile", "ctypes"):
        save(f"{module}.py", b"open('imported', 'w')")
    with checking("a.pdf", cwd=tmp_path) as process:  # with -m, the parent's sys.path has it
        assert process.wait() == 0
    save("subprocess.py", b"open('imported', 'w')")
    with running("-P", "-m", "textlayer", "a.pdf", cwd=tmp_path) as process:
        assert process.wait() == 0
    assert not (tmp_path / "imported").exists()


@pytest.mark.integration
def test_password_is_in_no_output_and_no_worker_s_arguments(save):
    stuck = pymupdf.open(stream=with_endless_pages(1, 1))
    locked = stuck.tobytes(encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw="open-sesame")
    arguments = (save("a.pdf", locked), "--password", "open-sesame", "--timeout", 600)
    with checking(*arguments, stderr=subprocess.STDOUT) as process:
        for _ in range(2):
            worker = spinning_worker(process)
            assert "sesame" not in repr([worker.cmdline(), worker.environ()])
            worker.kill()
            worker.wait()
        output = process.stdout.read()
    assert b"the worker process" in output
    assert b"sesame" not in output


def test_worker_that_cannot_start_gives_an_error(cli_process, save, tmp_path):
    broken = at_startup(tmp_path, "import sys; sys.modules['pymupdf'] = None")
    (report,), code = cli_process.reports(save("a.pdf", prose()), env=broken)
    assert code == 2
    assert "could not start: ModuleNotFoundError" in report["error"]
