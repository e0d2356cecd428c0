"""Reads and rewrites the integer constants of a Cython source, and makes them settable.

A release compiles its weights in, as members of an enum. For tuning, a scratch copy declares them
as entries of a C array instead, so one build serves every trial and the release pays nothing.
"""

# mypy: allow-untyped-calls

import ctypes
import importlib
import re
import shutil
import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from building import SOURCES, build_extension
from Cython.Build.Dependencies import DependencyTree
from Cython.Compiler.Main import Context
from Cython.Compiler.Options import CompilationOptions, default_options

CONSTANT = re.compile(r"^ +(?P<name>[A-Z_0-9]+) = (?P<value>-?\d+)(?=$|  #)", re.MULTILINE)
ARRAY = "patience_fast_tuned"


def read_constants(text: str, first: str, last: str) -> dict[str, int]:
    """The constants from one name to another, in the source's order."""
    found = {match["name"]: int(match["value"]) for match in CONSTANT.finditer(text)}
    for name in (first, last):
        if name not in found:
            raise SystemExit(f"the source has no line `{name} = <integer>`")
    names = list(found)
    return {name: found[name] for name in names[names.index(first) : names.index(last) + 1]}


def with_values(text: str, values: Mapping[str, int]) -> str:
    def rewrite(match: re.Match[str]) -> str:
        value = values.get(match["name"], match["value"])
        return match[0].removesuffix(match["value"]) + str(value)

    return CONSTANT.sub(rewrite, text)


def as_variables(text: str, names: list[str]) -> str:
    def set_aside(match: re.Match[str]) -> str:
        return match[0].replace(" =", "_AS_WRITTEN =") if match["name"] in names else match[0]

    lines = [
        CONSTANT.sub(set_aside, text),
        "cdef extern from * nogil:",
        f'    "Py_EXPORTED_SYMBOL int {ARRAY}[{len(names)}];"',
        *(f'    int {name} "{ARRAY}[{index}]"' for index, name in enumerate(names)),
    ]
    return "\n".join(lines) + "\n"


def extensions_using(source: Path, sources: Path) -> list[Path]:
    class Tree(DependencyTree):
        def find_pxd(self, module: str, filename: str | None = None) -> str | None:
            """Cython's own takes seconds to look for each cimported name all along `sys.path`."""
            path = sources.joinpath(*module.split(".")).with_suffix(".pxd")
            return str(path) if path.exists() else None

    options = CompilationOptions(default_options, include_path=[str(sources)])
    tree = Tree(Context.from_options(options), quiet=True)
    return [
        path
        for path in sorted(sources.rglob("*.pyx"))
        if source in map(Path, tree.all_dependencies(str(path)))
    ]


def make_settable(source: Path, names: list[str], scratch: Path) -> Callable[[Sequence[int]], None]:
    """Has this process import a rebuilt copy of each extension that uses the source's constants.

    Gives the function that sets their values, which are 0 until then.
    """
    sources = shutil.copytree(SOURCES, scratch / "src", ignore=shutil.ignore_patterns("*.so"))
    copy = sources / source.relative_to(SOURCES)
    copy.write_text(as_variables(copy.read_text(), names))
    arrays = []
    for path in extensions_using(copy, sources):
        name = ".".join(path.relative_to(sources).with_suffix("").parts)
        built = build_extension(name, path, sources, scratch)
        importlib.import_module(name.rpartition(".")[0]).__path__.insert(0, str(built.parent))
        if name in sys.modules:
            raise SystemExit(f"{name} is imported with the package, so it cannot be replaced")
        arrays.append((ctypes.c_int * len(names)).in_dll(ctypes.CDLL(str(built)), ARRAY))
    if not arrays:
        raise SystemExit(f"no extension uses {source}")

    def set_values(values: Sequence[int]) -> None:
        for array in arrays:
            array[:] = [*values]

    return set_values
