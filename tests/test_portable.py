"""portable.h gives the same answers in each dialect, and nothing else depends on a compiler."""

import re
import shutil

import pytest

from outside import ROOT, run_python

HEADER = ROOT / "src/patience_fast/_core/base/portable.h"
NOT_PORTABLE = re.compile(
    r"__builtin_|__atomic_|__sync_|__attribute|__declspec|__int128|__restrict|__forceinline|__asm"
    r"|_Pragma|#\s*pragma|intrin\.h|arm_neon|\b_mm\d*_|\b_Interlocked|\b(from|cimport) posix\b"
)
# `long` has 32 bits on Windows, and so has a literal that ends in a single L.
LONG = re.compile(r"(?<!long )\blong\b(?! long)|\b(0x[0-9A-Fa-f_]+|[0-9_]+)U?L\b")
COMMENT = re.compile(r'#(?!\s*(pragma|define|include)).*|/\*[\s\S]*?\*/|"""\S[\s\S]*?"""')
BUILD = """
import ctypes, sys, setuptools, distutils.ccompiler, distutils.sysconfig
settings = setuptools.Distribution()
settings.parse_config_files()
compiler = distutils.ccompiler.new_compiler(compiler=settings.get_command_obj("build_ext").compiler)
distutils.sysconfig.customize_compiler(compiler)
flags = ["/std:c11", "/experimental:c11atomics"] if compiler.compiler_type == "msvc" else []
objects = compiler.compile(["check.c"], "", [], sys.argv[1:2], extra_postargs=flags + sys.argv[2:])
compiler.link_shared_object(objects, "check.so", export_symbols=["main"])
sys.exit(ctypes.CDLL("./check.so", winmode=0).main())
"""


def test_only_the_header_depends_on_the_compiler():
    paths = [
        path
        for folder in ("src", "tools")
        for path in (ROOT / folder).rglob("*")
        if path.suffix in (".pyx", ".pxd", ".pxi", ".h") and path != HEADER
    ]
    assert len(paths) > 100
    assert NOT_PORTABLE.search(HEADER.read_text())
    assert LONG.search(COMMENT.sub("", HEADER.read_text()))
    for path in paths:
        code = COMMENT.sub("", path.read_text("utf-8"))
        found = NOT_PORTABLE.search(code)
        assert not found, f"{path} uses {found[0]}: that belongs in {HEADER.name}"
        found = LONG.search(code)
        assert not found, f"{path} uses {found[0]}, which has 32 bits on Windows"


@pytest.mark.parametrize("is_plain", [False, True], ids=["own", "plain"])
def test_a_dialect_agrees_with_the_definitions(is_plain, tmp_path):
    shutil.copy(ROOT / "tests/portable/check.c", tmp_path)
    flags = ["-DPATIENCE_FAST_DIALECT=PATIENCE_FAST_PLAIN"] * is_plain
    said = run_python(tmp_path, "-c", BUILD, ROOT / "src", *flags)
    assert said.splitlines()[-1] in (["dialect 3"] if is_plain else ["dialect 1", "dialect 2"])
