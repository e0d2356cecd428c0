"""Builds every .pyx under src/ as an extension.

PATIENCE_FAST_BUILD=checked builds with AddressSanitizer and UBSan, and checks the core's
invariants after every move. PATIENCE_FAST_BUILD=fuzz, with clang, is for atheris.
PATIENCE_FAST_BUILD=quick leaves out optimisation, for checking the packaging.
"""

import os
import platform
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

CHECKED_FLAGS = ["-g1", "-fno-sanitize-recover=all", "-DPATIENCE_FAST_CHECKED"]
MODE_FLAGS = {
    "release": ["-O3", "-g0", "-finline-limit=1000"],
    "quick": ["-O0", "-g0"],
    "checked": [*CHECKED_FLAGS, "-O0", "-fsanitize=address,undefined", "-fno-wrapv"],
    "fuzz": [*CHECKED_FLAGS, "-O0", "-fsanitize=address,fuzzer-no-link"],
}
# Cython's loops compare unsigned counters with enum bounds, which are never negative.
COMMON_FLAGS = ["-fno-strict-aliasing", "-Wno-sign-compare"]
DIRECTIVES = {
    "language_level": 3,
    "auto_pickle": False,
    "boundscheck": False,
    "wraparound": False,
    "cdivision": True,
}

mode = os.environ.get("PATIENCE_FAST_BUILD", "release")
if mode not in MODE_FLAGS:
    raise SystemExit(f"PATIENCE_FAST_BUILD is {mode!r}; use one of {', '.join(MODE_FLAGS)}")
# Every x86-64 processor that numpy supports has popcnt; nothing newer is assumed.
processor_flags = ["-mpopcnt"] if platform.machine().lower() in ("x86_64", "amd64") else []

sources = sorted(Path("src").rglob("*.pyx"))
if not sources:
    raise SystemExit("no .pyx files under src/: the source archive is incomplete")

extensions = [
    Extension(
        ".".join(source.with_suffix("").parts[1:]),
        [source.as_posix()],
        include_dirs=["src", "src/patience_fast/include"],
        depends=[header.as_posix() for header in Path("src").rglob("*.h")],
        extra_compile_args=[*MODE_FLAGS[mode], *processor_flags, *COMMON_FLAGS],
        extra_link_args=[flag for flag in MODE_FLAGS[mode] if flag.startswith("-fsanitize")],
    )
    for source in sources
]
jobs = os.cpu_count() or 1

if __name__ == "__main__":  # cythonize may start processes that import this file
    setup(
        ext_modules=cythonize(
            extensions,
            build_dir="build/cython",
            include_path=["src"],
            compiler_directives=DIRECTIVES,
            nthreads=jobs,
        ),
        # A folder for each mode, since changed flags do not make setuptools compile again.
        options={"build": {"build_base": f"build/{mode}"}, "build_ext": {"parallel": jobs}},
    )
