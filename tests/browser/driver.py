"""Starting LexDash and driving it in Chromium. The benchmarks use this too."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

_INSTALLED = os.environ.get("LEXDASH_COMMAND")
LEXDASH = (*([_INSTALLED] if _INSTALLED else [sys.executable, "-m", "lexdash"]), "--no-browser")
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
_IS_IDLE = """() => document.querySelector('[data-test-script-state="notRunning"]')
    && !document.querySelector('[data-stale="true"], [data-testid="stSkeleton"]')"""


class Server(NamedTuple):
    url: str
    pid: int
    folder: Path
    """Its working, home and temporary folder."""
    log: Path


@contextmanager
def serving(command=LEXDASH, port_option="--port"):
    """Run `command` on a free port, and wait until it answers."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as scratch:
        folder, log = Path(scratch, "server"), Path(scratch, "log.txt")
        folder.mkdir()
        places = dict.fromkeys(["HOME", "TMPDIR"], str(folder))
        with log.open("w") as output:
            process = subprocess.Popen(
                [*command, port_option, str(port)],
                cwd=folder,
                env=os.environ | places,
                stdout=output,
                stderr=output,
            )
        try:
            while not _answers(port):
                assert process.poll() is None, log.read_text()
                time.sleep(0.02)
            yield Server(f"http://127.0.0.1:{port}", process.pid, folder, log)
        finally:
            process.kill()
            process.wait()


def find_chromium():
    names = ["chromium", "chromium-browser", "google-chrome"]
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=_QUIET)
        yield browser
        browser.close()


class Visitor:
    """One browser tab. `page` is Playwright's; the methods are what every page has."""

    def __init__(self, browser, url, width=1280, height=1400, scheme="light"):
        self.url = url
        self.context = browser.new_context(
            viewport={"width": width, "height": height}, color_scheme=scheme
        )
        self.context.set_default_timeout(60_000)
        self.requests = []
        self.context.on("request", lambda request: self.requests.append(request.url))
        self.page = self.context.new_page()

    @property
    def outside_requests(self):
        return [r for r in self.requests if not r.startswith((self.url, "data:", "blob:", "file:"))]

    @property
    def finding(self):
        return self.page.locator(".ld-finding")

    @property
    def alert(self):
        return self.page.locator(".ld-alert")

    @property
    def crashes(self):
        return self.page.get_by_test_id("stException")

    def open(self, path=""):
        """Load a page anew, such as "transcripts?example=cohort", as a new session."""
        self.page.goto(f"{self.url}/{path}")
        self.page.locator("h1").wait_for()
        self.settle()

    def go_to(self, title):
        """Move to another page of the same session."""
        self.page.get_by_test_id("stTopNavLink").filter(has_text=title).first.click()
        self.page.get_by_role("heading", name=title, exact=True, level=1).wait_for()
        self.settle()

    def settle(self):
        """Wait until the page has stopped working. Assert with `expect`, which waits too."""
        for _ in range(2):
            self.page.wait_for_timeout(200)
            self.page.wait_for_function(_IS_IDLE)

    def press(self, text):
        """Click a button, pill, segment, toggle or fold by its text."""
        self.page.get_by_text(text, exact=True).locator("visible=true").first.click()
        self.settle()

    def tab(self, title):
        self.page.get_by_role("tab", name=title, exact=True).click()
        self.settle()

    def type(self, label, text, position=0):
        box = self.page.get_by_label(label, exact=True).nth(position)
        box.fill(str(text))
        box.blur()
        self.settle()

    def select(self, label, option):
        self.page.get_by_role("combobox", name=label).first.click()
        self.page.get_by_role("option", name=option, exact=True).click()
        self.settle()

    def upload(self, *paths, position=0):
        main = self.page.get_by_test_id("stMain")
        main.locator("input[type=file]").nth(position).set_input_files(list(paths))
        self.settle()

    def download(self, label, folder):
        with self.page.expect_download() as event:
            self.page.get_by_role("button", name=label).click()
        path = Path(folder, event.value.suggested_filename)
        event.value.save_as(path)
        return path


def _answers(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
