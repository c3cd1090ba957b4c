"""Sets Warband up in .venv beside this file, and runs it. It needs only Python.

python run.py               the table
python run.py play bridge   any other warband command
python run.py test          the tests; further arguments go to pytest
"""

import hashlib
import importlib.util
import os
import shutil
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
HOME = ROOT / ".venv"
PYTHON = HOME / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = HOME / "installed.txt"
BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")


def say(text):
    print(text, file=sys.stderr, flush=True)


def fingerprint():
    sources = [path for path in (ROOT / "src" / "warband").rglob("*") if path.is_file() and path.suffix != ".pyc"]
    digest = hashlib.sha256()
    for path in sorted([*sources, ROOT / "pyproject.toml", ROOT / "setup.py", ROOT / "constraints.txt"]):
        digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()


def pip():
    """The environment's own pip. Debian and Ubuntu leave out the means to put one there, so else the system's."""
    has_own = importlib.util.find_spec("ensurepip") is not None
    if not has_own and importlib.util.find_spec("pip") is None:
        sys.exit("This Python has no pip. On Debian or Ubuntu: sudo apt install python3-venv")
    if not STAMP.exists():
        venv.create(HOME, with_pip=has_own, clear=True, symlinks=os.name != "nt")
    return [PYTHON, "-m", "pip"] if has_own else [sys.executable, "-m", "pip", "--python", PYTHON]


def install(testing):
    wanted = fingerprint()
    if PYTHON.exists() and STAMP.exists() and STAMP.read_text() in (wanted + " dev", wanted + " dev" * testing):
        return
    say("Setting Warband up. Compiling its engine takes two or three minutes, and happens once.")
    # What an earlier build left behind would be installed too.
    shutil.rmtree(ROOT / "build", ignore_errors=True)
    options = ["--quiet", "--disable-pip-version-check", "--constraint", "constraints.txt"]
    command = [*pip(), "install", *options, ".[dev]" if testing else "."]
    if subprocess.run(command, cwd=ROOT, stdout=sys.stderr).returncode:
        sys.exit("The install failed; pip's reason is above.")
    STAMP.write_text(wanted + " dev" * testing)


def run(*arguments, cwd=None):
    child = subprocess.Popen([PYTHON, "-P", "-m", *arguments], cwd=cwd)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the terminal sends Ctrl-C to the child too
    signal.signal(signal.SIGTERM, lambda *_: child.terminate())
    return child.wait()


def main(arguments):
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Warband needs Python 3.11 or later.")
    testing = arguments[:1] == ["test"]
    install(testing)
    if not testing:
        return run("warband", *arguments)
    found = os.environ.get("WARBAND_CHROMIUM") or any(map(shutil.which, BROWSERS))
    if not found and subprocess.run([PYTHON, "-m", "playwright", "install", "chromium"]).returncode:
        sys.exit("The page tests need Chromium. Install it, or name it in WARBAND_CHROMIUM.")
    return run("pytest", *arguments[1:], cwd=ROOT)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
