"""The manual's examples run, and its links lead somewhere."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def pages_with(language):
    return pytest.mark.parametrize(
        "page", [page for page in PAGES if blocks(page, language)], ids=lambda page: page.name
    )


@pytest.fixture(autouse=True)
def beside_the_samples(tmp_path, samples, monkeypatch):
    shutil.copytree(samples, tmp_path / "sample_data")
    monkeypatch.chdir(tmp_path)


@pages_with("python")
def test_python_examples(page):
    names = {}
    for block in blocks(page, "python"):
        exec(block, names)
    assert len(names) > 1


@pages_with("sh")
def test_commands(page, run):
    for line in "".join(blocks(page, "sh")).replace("\\\n", " ").splitlines():
        if words := shlex.split(line.partition(" > ")[0], comments=True):
            assert words[0] == "lexdash"
            outcome = run(*words[1:])
            assert outcome.status == 0, outcome.err


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_ci_runs_the_readmes_test_command():
    (command,) = re.findall(r"^python3 .*pytest$", PAGES[0].read_text("utf-8"), re.M)
    assert command in (ROOT / ".ci" / "run").read_text("utf-8")
