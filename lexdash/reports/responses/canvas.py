"""A slide to draw on: python-pptx's shapes, in points and hex colours."""

import re
from typing import Any

from pptx.dml.color import RGBColor
from pptx.enum.shapes import MSO_CONNECTOR, MSO_SHAPE
from pptx.enum.text import MSO_ANCHOR, PP_ALIGN
from pptx.util import Pt

from lexdash.arrays import Floats

Box = tuple[float, float, float, float]
"""Left, top, width and height."""

NOT_IN_XML = re.compile(r"[\x00-\x1f\ufffe\uffff]")
_INK = "#1F2530"


class Canvas:
    def __init__(self, shapes: Any) -> None:
        self._shapes = shapes
        shapes.turbo_add_enabled = True  # or each new shape would scan all the others for an id

    def write(
        self,
        text: str,
        box: Box,
        size: float,
        colour: str = _INK,
        *,
        bold: bool = False,
        align: PP_ALIGN = PP_ALIGN.LEFT,
        anchor: MSO_ANCHOR = MSO_ANCHOR.MIDDLE,
        shape: Any = None,
    ) -> None:
        if not text:
            return
        shape = shape or self._shapes.add_textbox(0, 0, 0, 0)
        shape.left, shape.top, shape.width, shape.height = map(Pt, box)
        frame = shape.text_frame
        frame.word_wrap, frame.vertical_anchor = True, anchor
        frame.margin_left = frame.margin_right = frame.margin_top = frame.margin_bottom = 0
        frame.paragraphs[0].alignment = align
        run = frame.paragraphs[0].add_run()
        run.text = NOT_IN_XML.sub(" ", text)
        run.font.size, run.font.bold, run.font.color.rgb = Pt(size), bold, _rgb(colour)

    def fill(self, kind: MSO_SHAPE, box: Box, colour: str, lighter: float = 0) -> None:
        shape = self._flat(self._shapes.add_shape(kind, *map(Pt, box)))
        shape.fill.solid()
        shape.fill.fore_color.rgb = _rgb(colour, lighter)
        shape.line.color.rgb, shape.line.width = _rgb("#FFFFFF"), Pt(0.5)

    def outline(self, points: Floats, colour: str) -> None:
        first, *others = [(Pt(x), Pt(y)) for x, y in points]
        path = self._shapes.build_freeform(*first).add_line_segments(others)
        shape = self._flat(path.convert_to_shape())
        shape.fill.background()
        shape.line.color.rgb, shape.line.width = _rgb(colour), Pt(1.25)

    def line(
        self, start: Floats, end: Floats, colour: str, width: float, arrow: bool = False
    ) -> None:
        shape = self._flat(
            self._shapes.add_connector(MSO_CONNECTOR.STRAIGHT, *map(Pt, [*start, *end]))
        )
        shape.line.color.rgb, shape.line.width = _rgb(colour), Pt(width)
        if arrow:  # python-pptx has no call for arrowheads
            pen = shape.element.spPr.ln
            pen.append(pen.makeelement(pen.tag.replace("}ln", "}tailEnd"), type="triangle"))

    @staticmethod
    def _flat(shape: Any) -> Any:
        """Without the default theme's gradient and shadow."""
        for style in shape.element.xpath("p:style"):
            shape.element.remove(style)
        return shape


def _rgb(colour: str, lighter: float = 0) -> Any:
    channels = bytes.fromhex(colour.removeprefix("#"))
    return RGBColor(*(round(value + (255 - value) * lighter) for value in channels))  # type: ignore[no-untyped-call]
