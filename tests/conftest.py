"""Fixtures for the reference data, the command and the pages."""

import io
import os
import sys
from pathlib import Path
from typing import NamedTuple

import pandas as pd
import pytest
from hypothesis import settings

ROOT = Path(__file__).parent.parent

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=100
)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI sets LEXDASH_NO_SKIPS, so that missing data or a missing browser cannot pass unseen."""
    report = yield
    if report.skipped and os.environ.get("LEXDASH_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"Skipped: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def reference():
    """Third-party data and other programs' results, which are not ours to distribute."""
    folder = ROOT.parent / "shared" / "reference"
    if not folder.is_dir():
        pytest.skip("needs the third-party data in ../shared/reference")
    return folder


@pytest.fixture(scope="session")
def data():
    return ROOT / "tests" / "data"


@pytest.fixture(scope="session")
def samples():
    return ROOT / "sample_data"


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def table(self):
        assert self.status == 0, self.err
        return pd.read_csv(io.StringIO(self.out), dtype={"id": str})


@pytest.fixture
def run(capsys, monkeypatch):
    """`run("transcripts", path)` is the piped command, run in this process."""
    from lexdash.cli import main

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["lexdash", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        out, err = capsys.readouterr()
        code = stop.value.code
        return Outcome(1, out, err + code) if isinstance(code, str) else Outcome(code, out, err)

    return run


@pytest.fixture
def open_page():
    """`open_page("transcripts", example="cohort")` is that page under Streamlit's AppTest."""
    from streamlit.testing.v1 import AppTest

    def open_page(name, **query):
        app = AppTest.from_string("import app; app.main()", default_timeout=120).run()
        app.query_params.update(query)
        app.switch_page(str(ROOT / "pages" / f"{name}.py")).run()
        assert not app.exception
        return app

    return open_page


@pytest.fixture(scope="session")
def html_of():
    """`html_of(app)` is all of a page's HTML, which holds its finding, tables and messages."""
    return lambda app: "\n".join(element.proto.body for element in app.get("html"))
