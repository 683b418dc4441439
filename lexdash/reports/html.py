"""A Report as one HTML file that needs no network, and its parts as fragments for the page."""

import datetime
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING, Any

import lexdash
from lexdash.reports import figures
from lexdash.reports.model import Chart, Report

if TYPE_CHECKING:
    from jinja2 import Environment

MOST_ROWS = 1_000
_PRINT_WIDTH = 680


def document(report: Report) -> str:
    from plotly.offline import get_plotlyjs

    return (
        _templates()
        .get_template("report.html")
        .render(
            report=report,
            assets=assets(),
            plotly=get_plotlyjs(),
            draw=_draw,
            version=lexdash.__version__,
            today=datetime.date.today().isoformat(),
        )
    )


def fragment(macro: str, *args: Any) -> str:
    """One macro of `blocks.html`, with all text escaped."""
    return str(getattr(_templates().get_template("blocks.html").module, macro)(*args))


@cache
def assets() -> str:
    """The style and the script that the fragments rely on."""
    folder = files(__package__) / "templates"
    style, script = ((folder / name).read_text("utf-8") for name in ("blocks.css", "save.js"))
    return f"<style>{style}</style><script>{script}</script>"


@cache
def _templates() -> "Environment":
    from jinja2 import Environment, PackageLoader, StrictUndefined

    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
    )
    environment.globals |= {"most_rows": MOST_ROWS, "zip": zip, "kind": lambda b: type(b).__name__}
    return environment


def _draw(chart: Chart) -> str:
    # A fixed width, as Plotly does not redraw for the printer.
    figure = chart.draw().update_layout(width=_PRINT_WIDTH)
    return str(figure.to_html(full_html=False, include_plotlyjs=False, config=figures.config()))
