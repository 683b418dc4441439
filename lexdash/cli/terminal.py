"""A Report as readable text."""

from rich import box
from rich.console import Console
from rich.table import Table as Grid
from rich.text import Text as Plain

from lexdash.cli.output import printable
from lexdash.reports import Report, Table, Text

_MOST_ROWS = 40
_WIDEST_CELL = 90


def print_report(report: Report) -> None:
    console = Console(highlight=False)

    def say(text: str, style: str = "") -> None:
        console.print(Plain(printable(text), style))

    say(report.read, "dim")
    for problem in report.problems:
        say(problem, "yellow")
    say(f"\n{report.finding}\n", "bold")
    for label, value, detail in report.key_figures:
        say(f"  {label}: {value}" + (f" ({detail})" if detail else ""))
    sections = [section.blocks for section in report.sections if section.on_terminal]
    for block in (block for blocks in [report.overview, *sections] for block in blocks):
        if isinstance(block, Table):
            say(f"\n{block.title}", "bold")
            # Cropping a wide table would cut digits off, so it runs past the edge instead.
            grid = _grid(block)
            width = console.measure(grid, options=console.options.update_width(1_000)).maximum
            Console(width=max(width, console.width)).print(grid)
            if len(block.frame) > _MOST_ROWS:
                say(f"The first {_MOST_ROWS} of {len(block.frame):,} rows. Use -o for all.", "dim")
        elif isinstance(block, Text):
            say(f"\n{block.text}")
    say("\n" + "\n".join(report.notes), "dim")


def _grid(table: Table) -> Grid:
    """The table without its columns of prose, which belong on a page."""
    rows = table.text_rows(_MOST_ROWS)
    shown = [
        i for i in range(len(table.headers)) if all(len(row[i]) <= _WIDEST_CELL for row in rows)
    ]
    grid = Grid(
        box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=0, collapse_padding=True
    )
    for i in shown:
        grid.add_column(
            Plain(printable(table.headers[i])), justify="right" if table.numeric[i] else "left"
        )
    for row in rows:
        grid.add_row(*(Plain(printable(row[i])) for i in shown))
    return grid
