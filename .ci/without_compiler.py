"""Installs a fresh copy with no C compiler, and checks that it plays the same battles as the compiled build."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from warband import library

ROOT = Path(__file__).resolve().parent.parent


def warband(path, *arguments):
    command = [sys.executable, "-P", "-m", "warband", *arguments, "--seed", "7", "--json"]
    done = subprocess.run(command, env={**os.environ, "PYTHONPATH": path}, capture_output=True, check=True)
    return json.loads(done.stdout)


with tempfile.TemporaryDirectory() as scratch:
    copy, target = Path(scratch, "copy"), str(Path(scratch, "installed"))
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".*", "build", "*.egg-info", "tests"))
    install = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target", target, str(copy)]
    subprocess.run(install, env={**os.environ, "CC": "no-such-compiler"}, check=True)
    for example in library.examples():
        assert warband(target, "play", example) == warband("", "play", example), example
        slow, quick = (warband(path, "forecast", example, "-n", "60") for path in (target, ""))
        assert (slow.pop("compiled"), quick.pop("compiled")) == (False, True)
        assert slow == quick, example
    print(f"With no compiler, all {len(library.examples())} examples play the same.")
