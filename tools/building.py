"""Compiles one extension against the checkout's sources, in a scratch folder."""

import contextlib
import runpy
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Distribution, Extension  # type: ignore[import-untyped]

ROOT = Path(__file__).resolve().parents[1]
SOURCES = ROOT / "src"


def build_extension(name: str, source: Path, sources: Path, scratch: Path) -> Path:
    """Gives the compiled module's path. `sources` is where its cimports are found."""
    with contextlib.chdir(ROOT):
        setup = runpy.run_path("setup.py")
    extension = Extension(
        name,
        [str(source)],
        include_dirs=[str(sources), str(sources / "patience_fast" / "include")],
    )
    extensions = cythonize(  # type: ignore[no-untyped-call]
        extension,
        build_dir=str(scratch / "c"),
        include_path=[str(sources)],
        compiler_directives=setup["DIRECTIVES"],
        quiet=True,
    )
    commands = {"build_ext": setup["BuildForCompiler"]}
    distribution = Distribution({"ext_modules": extensions, "cmdclass": commands})
    distribution.parse_config_files()  # which may choose the compiler
    command = distribution.get_command_obj("build_ext")
    command.mode_flags = ["-g0"]  # optimised as Python itself is, or as CFLAGS says
    command.build_lib, command.build_temp = str(scratch / "lib"), str(scratch / "objects")
    command.ensure_finalized()
    command.run()
    return Path(command.get_ext_fullpath(name))
