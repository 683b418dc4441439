"""Timing, memory and the printed table that every benchmark shares.

Run one from the project's root: `python -m benchmarks.transcripts`.
"""

import multiprocessing
import os
import platform
import resource
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from typing import Any


def seconds(work: Callable[[], object], repeats: int = 5) -> float:
    """The quickest of several runs, which is the one least disturbed by other programs."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def in_fresh_process(work: Callable[..., object], *args: Any) -> tuple[float, float]:
    """The seconds that a module-level function takes, and the whole process's peak megabytes."""
    # A forked child would start with this process's peak; the fork server's is small.
    with ProcessPoolExecutor(1, multiprocessing.get_context("forkserver")) as pool:
        return pool.submit(_measure, work, *args).result()


def heading(title: str) -> None:
    machine = f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}"
    print(f"\n{title} ({machine})")


def line(label: str, figure: str) -> None:
    print(f"  {label:<62} {figure}", flush=True)


def against(label: str, ours: float, theirs: float) -> None:
    line(label, f"{ours:.3g} s against {theirs:.3g} s: {theirs / ours:,.1f}× as fast")


def _measure(work: Callable[..., object], *args: Any) -> tuple[float, float]:
    taken = seconds(lambda: work(*args), repeats=1)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return taken, peak / 1e6 * (1 if sys.platform == "darwin" else 1024)
