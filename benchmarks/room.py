"""Thirty visitors at once, each in a Chromium context of their own, on one server."""

import re
import time
from pathlib import Path

from playwright.sync_api import expect

from benchmarks.harness import heading, line
from lexdash.ui.shell import ANALYSES
from tests.browser.driver import Visitor, chromium, serving

VISITORS = 30
PATIENCE = 300_000


def megabytes(pid: int, field: str) -> float:
    """`VmRSS` now or `VmHWM` at the peak, from Linux's /proc."""
    status = Path(f"/proc/{pid}/status").read_text()
    return int(re.search(rf"{field}:\s*(\d+)", status)[1]) * 1024 / 1e6


def own_transcript(number: int) -> tuple[str, str]:
    """A text that only this visitor has, and what its finding must say."""
    different = 10 + number
    text = " ".join(f"visitor{number}word{i % different}" for i in range(300))
    return text, f"this speaker used {different} different"


def everyone(visitors: list[Visitor], label: str, act, check) -> None:
    """All act before anyone waits, so that the server has their work at the same time."""
    began = time.perf_counter()
    for number, visitor in enumerate(visitors):
        act(visitor, number)
    for number, visitor in enumerate(visitors):
        check(visitor, number)
        assert not visitor.crashes.count() + visitor.page.locator(".ld-error").count()
    line(label, f"all {len(visitors)} right after {time.perf_counter() - began:.0f} s")


def link(visitor: Visitor, title: str):
    return visitor.page.get_by_test_id("stTopNavLink").filter(has_text=title).first


def examples(visitors: list[Visitor]) -> None:
    for position, analysis in enumerate(ANALYSES):
        findings = set()

        def open_example(visitor: Visitor, _: int, position: int = position) -> None:
            visitor.page.get_by_text("See an example").nth(position).click()

        def read_it(visitor: Visitor, _: int, findings: set = findings) -> None:
            visitor.page.locator(".js-plotly-plot").first.wait_for()
            findings.add(visitor.finding.inner_text())
            assert len(findings) == 1
            link(visitor, "LexDash").click()

        everyone(visitors, f"The {analysis.title} example", open_example, read_it)


def own_texts(visitors: list[Visitor], title: str, text_and_proof) -> None:
    def paste(visitor: Visitor, number: int) -> None:
        visitor.page.get_by_role("radio", name="Paste").click()
        box = visitor.page.get_by_test_id("stMain").locator("textarea").first
        box.fill(text_and_proof(number)[0])
        box.blur()

    def read_it(visitor: Visitor, number: int) -> None:
        main = visitor.page.get_by_test_id("stMain")
        expect(main).to_contain_text(text_and_proof(number)[1], timeout=PATIENCE)
        assert set(re.findall(r"visitor(\d+)word", main.inner_text())) <= {str(number)}

    for visitor in visitors:
        link(visitor, title).click()
        visitor.page.get_by_role("heading", name=title, level=1).wait_for()
    everyone(visitors, f"Their own text in {title}", paste, read_it)


def own_answers(number: int) -> tuple[str, str]:
    words = "sun water soil air carbon leaf root light sugar gas".split()
    rows = 40 + number
    answers = (
        f"{words[i % 10]} {words[i % 7]} {words[i % 3]} visitor{number}word" for i in range(rows)
    )
    return "\n".join(answers), f"{rows} responses"


def own_russian(number: int) -> tuple[str, str]:
    return "Белка прячет орехи под корнями. " * (30 + number), f"{5 * (30 + number)} words"


def main() -> None:
    heading(f"{VISITORS} visitors at once")
    with serving() as server, chromium() as browser:
        visitors = [Visitor(browser, server.url, height=900) for _ in range(VISITORS)]
        for visitor in visitors:
            visitor.context.set_default_timeout(PATIENCE)
            visitor.page.goto(server.url)
        examples(visitors)
        own_texts(visitors, "Transcripts", own_transcript)
        own_texts(visitors, "Responses", own_answers)
        own_texts(visitors, "Russian", own_russian)
        assert "error" not in server.log.read_text().lower()
        line("The server's peak memory", f"{megabytes(server.pid, 'VmHWM'):,.0f} MB")


if __name__ == "__main__":
    main()
