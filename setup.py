"""Compiles the engine with mypyc. With no C compiler the same source is installed, and runs interpreted."""

import sys
from pathlib import Path

from mypyc.build import mypycify
from setuptools import setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

SOURCE = Path("src/warband")
# These describe the rules or answer people's steps. No forecast waits on them, so they are left as they are.
DESCRIPTIVE = ("__init__", "keys", "system", "describing", "offering", "raising", "*steps", "scribe", "snapshot",
               "editing", "gm", "facts", "errors", "sheet", "citations", "vetting")  # fmt: skip


def engine():
    modules = [*SOURCE.glob("core/*.py"), *SOURCE.glob("rules/*/*.py")]
    modules += [SOURCE / "forecast" / name for name in ("loop.py", "seeds.py")]
    return sorted(path.as_posix() for path in modules if not any(path.match(f"{name}.py") for name in DESCRIPTIVE))


class BuildIfPossible(build_ext):
    def run(self):
        # In an editable install, compiled modules would hide every later edit.
        if self.editable_mode:
            self.extensions = []
            return
        try:
            super().run()
        except (BaseError, CCompilerError, OSError) as error:
            print(f"Warband could not be compiled, and will run interpreted: {error}", file=sys.stderr)
            # Half of the modules are worse than none.
            for built in self.get_outputs():
                Path(built).unlink(missing_ok=True)
            self.extensions = []


setup(
    ext_modules=mypycify(["--follow-imports=silent", *engine()], group_name="warband.engine", debug_level="0"),
    cmdclass={"build_ext": BuildIfPossible},
)
