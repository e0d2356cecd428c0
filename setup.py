"""Builds every .pyx under src/ as an extension.

PATIENCE_FAST_BUILD=checked builds with AddressSanitizer and UBSan, and checks the core's
invariants after every move. PATIENCE_FAST_BUILD=fuzz, with clang, is for atheris.
PATIENCE_FAST_BUILD=quick is unoptimised plain C11, for checking the packaging.
"""

import os
import subprocess
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

CHECKED_FLAGS = ["-g1", "-fno-sanitize-recover=all", "-DPATIENCE_FAST_CHECKED"]
MODE_FLAGS = {
    "release": ["-O3", "-g0"],
    "quick": ["-O0", "-g0", "-DPATIENCE_FAST_DIALECT=PATIENCE_FAST_PLAIN"],
    "checked": [*CHECKED_FLAGS, "-O0", "-fsanitize=address,undefined", "-fno-wrapv"],
    "threads": ["-O1", "-g1", "-fsanitize=thread"],
    "fuzz": [*CHECKED_FLAGS, "-O0", "-fsanitize=address,fuzzer-no-link"],
}
# Cython's loops compare unsigned counters with enum bounds, which are never negative.
COMMON_FLAGS = ["-fno-strict-aliasing", "-Wno-sign-compare"]
# To vectorise a PATIENCE_FAST_WIDE function, clang must first inline and unroll all that it calls.
CLANG_SIMD_FLAGS = [
    "-DCYTHON_INLINE=inline __attribute__((always_inline))",
    *("-mllvm", "-unroll-threshold=5000"),
]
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


def predefined_macros(compiler):
    """They tell which compiler it is and what it builds for, which may not be this machine."""
    if compiler.compiler_type == "msvc":
        return {}
    command = [*compiler.compiler_so, "-dM", "-E", "-x", "c", os.devnull]
    try:
        lines = subprocess.run(command, capture_output=True, text=True).stdout.splitlines()
    except FileNotFoundError:
        raise SystemExit(f"building needs a C compiler, and {command[0]} is not found") from None
    return {words[1]: words[-1] for words in map(str.split, lines) if words[:1] == ["#define"]}


def target_flags(macros):
    flags = [*COMMON_FLAGS]
    if "__x86_64__" in macros:  # numpy needs popcnt too; nothing newer is assumed
        flags.append("-mpopcnt")
    if "__MINGW64__" in macros:
        flags.append("-DMS_WIN64")  # Python's header sets it for MSVC alone
    if "__MINGW64__" in macros and int(macros["__GNUC__"]) >= 12:
        # gcc spills vectors to Windows' stack as if that were aligned for them: its bug 54412.
        flags.append("-Wa,-muse-unaligned-vector-move")
    return flags


def tuning_flags(macros, extension):
    """The flags in a source's `# distutils:` comment are gcc's."""
    if "__clang__" not in macros:
        return ["-finline-limit=1000", *extension.extra_compile_args]
    is_wide = b"PATIENCE_FAST_WIDE(" in Path(extension.sources[0]).read_bytes()
    return CLANG_SIMD_FLAGS if is_wide else []


class BuildForCompiler(build_ext):
    mode_flags = MODE_FLAGS[mode]

    def build_extensions(self):
        macros = predefined_macros(self.compiler)
        for extension in self.extensions:
            flags = []  # MSVC's defaults are right
            if "__GNUC__" in macros:
                flags = [*self.mode_flags, *target_flags(macros), *tuning_flags(macros, extension)]
            extension.extra_compile_args = flags
            extension.extra_link_args = [flag for flag in flags if flag.startswith("-fsanitize")]
        super().build_extensions()


class CythonizeAndBuild(BuildForCompiler):
    """Only on building: pip runs this file several times, and Cython takes seconds each time."""

    def run(self):
        in_c = cythonize(
            self.extensions,
            build_dir="build/cython",
            include_path=["src"],
            compiler_directives=DIRECTIVES,
            nthreads=jobs,
        )
        for extension, translated in zip(self.extensions, in_c, strict=True):
            vars(extension).update(vars(translated))
        super().run()


sources = sorted(Path("src").rglob("*.pyx"))
if not sources:
    raise SystemExit("no .pyx files under src/: the source archive is incomplete")

extensions = [
    Extension(
        ".".join(source.with_suffix("").parts[1:]),
        [source.as_posix()],
        include_dirs=["src", "src/patience_fast/include"],
        depends=[header.as_posix() for header in Path("src").rglob("*.h")],
    )
    for source in sources
]
jobs = min(os.cpu_count() or 1, 61)  # Windows cannot wait for more processes

if __name__ == "__main__":  # cythonize may start processes that import this file
    setup(
        ext_modules=extensions,
        cmdclass={"build_ext": CythonizeAndBuild},
        # A folder for each mode, since changed flags do not make setuptools compile again.
        options={"build": {"build_base": f"build/{mode}"}, "build_ext": {"parallel": jobs}},
    )
