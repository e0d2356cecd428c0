"""The README's and the API page's examples run, and every link between pages leads somewhere."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

from support import run_command

ROOT = Path(__file__).parent.parent
README = ROOT / "README.md"
PAGES = [README, ROOT / "tools" / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text("utf-8"))


@pytest.mark.parametrize(
    "page",
    [
        README,
        *(
            ROOT / "docs" / name
            for name in ("api.md", "proofs.md", "rule-files.md", "steps.md", "threads.md")
        ),
    ],
    ids=lambda page: page.name,
)
def test_python_examples(page):
    examples = doctest.DocTestParser().get_doctest(
        "\n".join(blocks(page, "python")), {}, page.name, str(page), 0
    )
    outcome = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert outcome.attempted > 0
    assert outcome.failed == 0


def test_the_readmes_commands_print_what_it_shows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = [part for block in blocks(README, "console") for part in block.split("$ ")[1:]]
    assert examples
    for example in examples:
        command, _, shown = example.partition("\n")
        result = run_command(*shlex.split(command, comments=True)[1:])
        assert result.exit_code == 0
        # Timings differ, and "..." stands for what the README leaves out.
        shown = re.sub(r"\d+\.\d+ s\b", "... s", shown)
        assert doctest.OutputChecker().check_output(shown, result.stdout, doctest.ELLIPSIS), command


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    text = page.read_text("utf-8")
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            anchors = [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings]
            assert anchor in anchors, f"{path}#{anchor}"


def test_every_source_file_that_a_page_names_exists():
    folders = ("src", "tests", "bench", "tools", "examples")
    sources = [path.as_posix() for folder in folders for path in (ROOT / folder).rglob("*.p*")]
    text = "".join(page.read_text("utf-8") for page in PAGES)
    named = set(re.findall(r"[` ](\w[\w/]*\.(?:py|pyx|pxd))[` ]", text))
    assert named
    assert not {name for name in named if not any(path.endswith(f"/{name}") for path in sources)}
