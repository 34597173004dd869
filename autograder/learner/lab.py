"""JupyterLab, set up for a learner."""

import os
import re
import subprocess
import sys
import sysconfig
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Event, Thread

import psutil

from autograder.errors import UserError
from coursekit.language import N_, _, current

# Settings that have no command-line form: they hide nbgrader's menus, which are for instructors.
CONFIG = Path(__file__).with_name("lab_config")
ADDRESS = N_("JupyterLab is at {address} (Ctrl+C stops it).")


def lab_command(folder: Path) -> list[str]:
    """JupyterLab on `folder`, for this machine alone."""
    return [
        *(sys.executable, "-P", "-m", "jupyterlab", "-y"),
        "--allow-root",  # the only user in many containers
        "--ip=127.0.0.1",
        f"--ServerApp.root_dir={folder.resolve()}",
        "--ContentsManager.pre_save_hook=autograder.learner.stills.keep_stills",
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]


def serve_book() -> None:
    """In a process of its own, which ends with JupyterLab. It reports its own errors."""
    subprocess.run(
        [sys.executable, "-P", "-m", "autograder", "book", "--serve", "--language", current()]
    )


def open_lab(folder: Path, page: str, meanwhile: Callable[[], None]) -> None:
    """Open `page`, and start `meanwhile`, which ends when JupyterLab is shut down."""
    command = [*lab_command(folder), f"--LabApp.default_url=/lab/tree/{page}"]
    if os.name == "posix":  # by default it may be a login shell, which resets PATH
        shell = os.environ.get("SHELL") or "sh"
        command.append(f"--ServerApp.terminado_settings={ {'shell_command': [shell]}!r}")
    # Of JupyterLab's log a learner needs only the address, unless it fails.
    last_lines: deque[str] = deque(maxlen=15)
    closing = Event()
    with subprocess.Popen(
        command,
        cwd=folder,
        env=_environment(folder),
        stderr=subprocess.PIPE,
        encoding="utf-8",
        errors="replace",
    ) as lab:
        assert lab.stderr
        Thread(target=_in_background, args=(meanwhile, closing), daemon=True).start()
        try:
            for line in lab.stderr:
                last_lines.append(line)
                if address := re.search(r"https?://127\.0\.0\.1:\d+\S*", line):
                    print(_(ADDRESS).format(address=address[0]), flush=True)
                    break
            last_lines.extend(lab.stderr)
        except KeyboardInterrupt:
            closing.set()
            lab.communicate()  # Ctrl+C reaches JupyterLab too, and it must stop its kernels
            return
        finally:
            closing.set()
            _stop_background()
    if lab.returncode:
        raise UserError(f"JupyterLab stopped with an error:\n{''.join(last_lines)}")


def _environment(folder: Path) -> dict[str, str]:
    config = filter(None, [str(CONFIG), os.environ.get("JUPYTER_CONFIG_PATH")])
    return {
        **os.environ,
        "PYTHONUTF8": "1",
        # The terminal must find `outofbag`, even if the environment was never activated.
        "PATH": os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()]),
        "JUPYTER_CONFIG_PATH": os.pathsep.join(config),
        # Otherwise it reopens the tabs of whatever project used JupyterLab last.
        "JUPYTERLAB_WORKSPACES_DIR": str(folder.resolve() / ".workspaces"),
    }


def _in_background(work: Callable[[], None], closing: Event) -> None:
    # What this process starts from now on gives way to the learner's kernel.
    if sys.platform == "win32":
        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(15)
    try:
        work()
    except UserError as error:
        if not closing.wait(1):
            print(f"Error: {error}", file=sys.stderr, flush=True)


def _stop_background() -> None:
    """Our own tools only: the learner's browser may be a child of this process too."""
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            if any(word.startswith(("book._ext.", "autograder")) for word in child.cmdline()):
                child.terminate()
