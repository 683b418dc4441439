"""One PowerPoint slide: the finding, the map, the words that moved and a typical answer of each
group. It is made of plain shapes, which a teacher can edit, and it names no student."""

import io
from itertools import pairwise

import numpy as np
from pptx import Presentation
from pptx.enum.shapes import MSO_SHAPE
from pptx.enum.text import MSO_ANCHOR, PP_ALIGN
from pptx.util import Pt

from lexdash.arrays import Floats
from lexdash.ecology import Map, Result, describe
from lexdash.phrasing import counted, p_value, quoted
from lexdash.reports import figures
from lexdash.reports.responses import wording, words
from lexdash.reports.responses.canvas import NOT_IN_XML, Box, Canvas
from lexdash.reports.responses.lettering import extent
from lexdash.reports.responses.scene import Scene
from lexdash.reports.responses.view import View
from lexdash.reports.responses.wording import shortened

_WIDTH, _HEIGHT, _EDGE = 960, 540, 36
_MAP: Box = (_EDGE, 140, 470, 280)
_BARS: Box = (550, 140, 374, 280)
_SOFT = "#666C76"
_TITLE_ONLY = 5
_MOST_DOTS, _MOST_GROUPS, _MOST_QUOTES = 600, 6, 3
_WORD_SIZE = 12


def slide(result: Result, chart: Map, view: View) -> bytes:
    deck = Presentation()
    deck.slide_width, deck.slide_height = Pt(_WIDTH), Pt(_HEIGHT)
    about = deck.core_properties
    about.title, about.last_modified_by, about.comments = "Written answers", "LexDash", ""
    page = deck.slides.add_slide(deck.slide_layouts[_TITLE_ONLY])
    canvas = Canvas(page.shapes)
    scene = Scene(result, chart, View(axes=view.axes[:2], words=10, lines=view.lines))

    is_tested = result.has_groups and not result.permanova.untestable
    headline = wording.verdict(result) if is_tested else "How the answers differ"
    across = _WIDTH - 2 * _EDGE
    size = 28 if len(headline) < 64 else 20
    canvas.write(headline, (_EDGE, 16, across, 44), size, bold=True, shape=page.shapes.title)
    prompt = result.question or result.responses.prompt
    canvas.write(shortened(prompt, 130), (_EDGE, 60, across, 22), 15, _SOFT)
    _legend(canvas, result)
    _map(canvas, scene)
    _bars(canvas, result)
    _quotes(canvas, result)
    canvas.write(_footer(result, chart, is_tested), (_EDGE, 508, across, 18), 10, _SOFT)
    page.notes_slide.notes_text_frame.text = NOT_IN_XML.sub(" ", wording.finding(result, chart))
    content = io.BytesIO()
    deck.save(content)
    return content.getvalue()


def _legend(canvas: Canvas, result: Result) -> None:
    canvas.write(
        "Each dot is an answer; similar answers lie close", (_EDGE, 116, 470, 20), 13, bold=True
    )
    if not result.has_groups:
        return
    names = list(words.palette(result).items())[:_MOST_GROUPS]
    left = float(_EDGE)
    for name, colour in names:
        label = shortened(name, 100 // len(names))
        width = extent(label, 13)[0]
        canvas.fill(MSO_SHAPE.OVAL, (left, 93, 11, 11), colour)
        canvas.write(label, (left + 15, 89, width, 18), 13)
        left += width + 24


def _map(canvas: Canvas, scene: Scene) -> None:
    left, top, width, height = _MAP
    rims = [(o.ellipse, o.colour) for o in scene.outlines if o.ellipse is not None]
    # A slide cannot clip, and one group with no ellipse would mislead: so all are drawn, or none.
    reach = 0.4 * np.ptp(scene.bounds, axis=0).max()
    low, high = scene.bounds[0] - reach, scene.bounds[1] + reach
    if not all(((low < rim) & (rim < high)).all() for rim, _ in rims):
        rims = []
    corners = np.vstack([scene.bounds, *(rim for rim, _ in rims)])
    scale = (np.array([width, height]) / np.ptp(corners, axis=0)).min()
    middle = (corners.min(axis=0) + corners.max(axis=0)) / 2

    def placed(points: Floats) -> Floats:
        return np.asarray(
            (points - middle) * (scale, -scale) + (left + width / 2, top + height / 2)
        )

    for rim, colour in rims:
        canvas.outline(placed(rim), colour)
    rows = scene.drawn[figures.thinned(len(scene.drawn), _MOST_DOTS)]
    for start, end in placed(scene.points[scene.steps[np.isin(scene.steps, rows).all(axis=1)]]):
        canvas.line(start, end, "#CCCCCC", 0.5)
    colour_of = {
        row: series.colour for series in scene.series for row in np.intersect1d(series.rows, rows)
    }
    size = 8 if len(rows) < 150 else 6
    for row, (x, y) in zip(rows, placed(scene.points[rows]), strict=True):
        canvas.fill(MSO_SHAPE.OVAL, (x - size / 2, y - size / 2, size, size), colour_of[row], 0.3)
    centres = [placed(outline.centre) for outline in scene.outlines]
    for start, end in pairwise(centres if scene.shows_change else []):
        if (length := np.linalg.norm(end - start)) > 24:
            canvas.line(start, end - 10 * (end - start) / length, _SOFT, 2.5, arrow=True)
    for outline, (x, y) in zip(scene.outlines, centres, strict=True):
        canvas.fill(MSO_SHAPE.OVAL, (x - 8, y - 8, 16, 16), outline.colour)
    for text, *point in scene.labels(_WORD_SIZE / scale):
        (x, y), (across, up) = placed(np.array(point)), extent(text, _WORD_SIZE)
        box = x - across / 2, y - up / 2, across, up
        canvas.write(text, box, _WORD_SIZE, bold=True, align=PP_ALIGN.CENTER)


def _bars(canvas: Canvas, result: Result) -> None:
    left, top, width, height = _BARS
    groups = min(len(words.palette(result)), _MOST_GROUPS)
    title, shares, doubtful = words.leading_words(result, min(8, 18 // groups))
    if shares.empty:
        return
    canvas.write(f"{title}, in % of answers", (left, top - 24, width, 20), 13, bold=True)
    if any(doubtful):
        height -= 14
        canvas.write(words.PALE, (left + 108, top + height, width - 108, 14), 10, _SOFT)
    step = min(height / len(shares), 48)
    thickness, longest = min((step - 9) / groups, 18), (width - 140) / shares.max(axis=None)  # type: ignore[operator]
    for place, (word, row) in enumerate(shares.iloc[:, :groups].iterrows()):
        y = top + 6 + place * step
        canvas.write(
            shortened(word, 16), (left, y, 100, thickness * groups), 13, align=PP_ALIGN.RIGHT
        )
        for at, (name, share) in enumerate(row.items()):
            level, length = y + at * thickness, max(share * longest, 1)
            bar = left + 108, level, length, thickness - 1
            canvas.fill(
                MSO_SHAPE.RECTANGLE, bar, words.palette(result)[str(name)], 0.55 * doubtful[place]
            )
            canvas.write(
                f"{share:.0f}%", (left + 112 + length, level, 36, thickness - 1), 10, _SOFT
            )


def _quotes(canvas: Canvas, result: Result) -> None:
    if not result.has_groups or result.responses.counts:
        return
    design, count = result.design, len(result.design.names)
    shown = range(count) if count <= _MOST_QUOTES else [0, count - 1] * result.is_change
    for place, group in enumerate(shown):
        name, width = design.names[group], (_WIDTH - 2 * _EDGE) / len(shown)
        text = result.responses.texts[
            describe.typical(result.matrix, design.rows[design.group == group])
        ]
        left = _EDGE + place * width
        canvas.fill(MSO_SHAPE.RECTANGLE, (left, 434, 4, 64), words.palette(result)[name])
        canvas.write(f"Typical of {quoted(name, 30)}", (left + 12, 432, width - 24, 18), 11, _SOFT)
        box = left + 12, 450, width - 24, 50
        canvas.write(quoted(text, 340 // len(shown)), box, 13, anchor=MSO_ANCHOR.TOP)


def _footer(result: Result, chart: Map, is_tested: bool) -> str:
    figure = wording.key_figures(result)[0]
    parts = [
        f"{figure.value} answers {figure.detail}".strip(),
        f"{chart.ordination.method} of their words",
    ]
    if is_tested:
        test = result.permanova
        parts.append(f"PERMANOVA R² = {max(test.r2, 0):.1%}, {p_value(test.p)}")
    if (placed := int(chart.placed.sum())) > _MOST_DOTS:
        parts.append(f"{counted(_MOST_DOTS, 'dot')} of {placed:,} drawn")
    return " · ".join([*parts, "Made with LexDash"])
