"""Starting LexDash and changing a view, beside a bare Streamlit app. Needs Chromium."""

import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from benchmarks.harness import heading, line, seconds
from lexdash.examples import APP_ROOT, examples
from lexdash.ui.shell import ANALYSES
from tests.browser.driver import LEXDASH, Visitor, chromium, serving

BARE = (
    *(sys.executable, "-m", "streamlit", "run", str(Path(__file__).parent / "bare" / "app.py")),
    *("--server.headless=true", "--server.address=127.0.0.1", "--browser.gatherUsageStats=false"),
    "--server.fileWatcherType=none",
)
ROUNDS = 5
# From the press of the mouse to the page's last change.
_STOPWATCH = """() => {
    const stamp = () => window.changed = performance.now();
    addEventListener("pointerdown", () => { window.pressed = stamp() }, true);
    const main = document.querySelector('[data-testid="stMain"]');
    const changes = {subtree: true, childList: true, characterData: true};
    new MutationObserver(stamp).observe(main, changes);
}"""
_HAS_STOPPED = "() => performance.now() - window.changed > 600"


def start(browser, command, port_option: str, shown: str) -> float:
    began = time.perf_counter()
    with serving(command, port_option) as server:
        visitor = Visitor(browser, server.url)
        visitor.page.goto(server.url)
        visitor.page.locator(shown).first.wait_for()
        taken = time.perf_counter() - began
        visitor.context.close()
    return taken


def click(visitor: Visitor, target) -> float:
    target.click()
    visitor.settle()
    visitor.page.wait_for_function(_HAS_STOPPED)
    return visitor.page.evaluate("(window.changed - window.pressed) / 1000")


def changes(visitor: Visitor, targets: dict) -> dict[str, float]:
    """The median time of each click, after one round that loads and computes what it needs."""
    visitor.page.locator(".js-plotly-plot").first.wait_for()
    visitor.page.evaluate(_STOPWATCH)
    rounds = [{name: click(visitor, t) for name, t in targets.items()} for _ in range(ROUNDS + 1)]
    return {name: median(times[name] for times in rounds[1:]) for name in targets}


def beside(label: str, ours: float, floor: float) -> None:
    line(label, f"{ours:.2f} s against {floor:.2f} s: {ours / floor:.2f}× as long")


def starting(browser) -> None:
    heading("From the command to the first screen")
    times = [
        (
            start(browser, LEXDASH, "--port", "text=See an example"),
            start(browser, BARE, "--server.port", ".scatterlayer .point"),
        )
        for _ in range(ROUNDS)
    ]
    beside("Home, against the bare app's plot", *map(median, zip(*times, strict=True)))

    def run(*arguments: object) -> float:
        command = [sys.executable, *map(str, arguments)]
        return seconds(lambda: subprocess.run(command, capture_output=True, check=True), 9)

    small = APP_ROOT / "sample_data" / "transcripts" / "fluent.txt"
    ours = run("-m", "lexdash", "transcripts", small)
    beside("lexdash transcripts, against importing pandas", ours, run("-c", "import pandas"))


def viewing(browser) -> None:
    heading("From a click to the redrawn page, against the bare app's")
    with serving(BARE, "--server.port") as server:
        visitor = Visitor(browser, server.url)
        visitor.open()
        buttons = {axis: visitor.page.get_by_role("radio", name=axis) for axis in "zy"}
        floor = median(changes(visitor, buttons).values())
        visitor.context.close()
    with serving() as server:
        for analysis in ANALYSES:
            visitor = Visitor(browser, server.url)
            visitor.open(f"{analysis.key}?example={next(iter(examples(analysis.key)))}")
            tabs = visitor.page.get_by_role("tab")
            tabs.first.wait_for()
            targets = dict(reversed(list(zip(tabs.all_inner_texts(), tabs.all(), strict=True))))
            if analysis.key == "responses":
                targets |= {m: visitor.page.get_by_role("radio", name=m) for m in ("DCA", "PCoA")}
            times = changes(visitor, targets)
            slowest = max(times, key=times.get)
            beside(f"{analysis.title}: the median view", median(times.values()), floor)
            beside(f"{analysis.title}: the slowest, “{slowest}”", times[slowest], floor)
            visitor.context.close()


def main() -> None:
    with chromium() as browser:
        starting(browser)
        viewing(browser)


if __name__ == "__main__":
    main()
