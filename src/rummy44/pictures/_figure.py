"""Boxes of SVG markup, and ways to put them side by side.

Nothing here has an id, a class or a style sheet, so pictures on one page cannot clash.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rummy44.pictures._text import FONT, clipped, escaped, width_of

FELT, RIM, SHADE, OUTLINE = "#17604a", "#0c3a2d", "#114c3b", "#4f917b"
WOOD = "#7a5436"
CHALK, FAINT, DIM, GOLD = "#fff", "#c4e3d6", "#8dbfad", "#ffd666"


class Figure(NamedTuple):
    """Markup that stays within a box whose top left corner is the origin."""

    width: float = 0
    height: float = 0
    markup: str = ""

    def at(self, x: float, y: float) -> str:
        if not self.markup or not (x or y):
            return self.markup
        return f'<g transform="translate({number(x)} {number(y)})">{self.markup}</g>'

    def scaled(self, factor: float) -> "Figure":
        markup = f'<g transform="scale({factor})">{self.markup}</g>'
        return Figure(self.width * factor, self.height * factor, markup)

    def padded(self, width: float = 0, height: float = 0, *, align: float = 0.5) -> "Figure":
        """At least this big. `align` is the share of the spare width that goes on the left."""
        width, height = max(width, self.width), max(height, self.height)
        return Figure(width, height, self.at((width - self.width) * align, 0))


def number(value: float) -> str:
    return f"{round(value, 1):g}"


def tag(name: str, content: str = "", /, **attributes: float | str | None) -> str:
    """An element. Its content is markup, and attributes that are 0 or None are left out."""
    written = "".join(
        f' {key.replace("_", "-")}="{value if isinstance(value, str) else number(value)}"'
        for key, value in attributes.items()
        if value
    )
    return f"<{name}{written}>{content}</{name}>" if content else f"<{name}{written}/>"


def box(width: float, height: float, radius: float, fill: str, **more: float | str | None) -> str:
    return tag("rect", width=width, height=height, rx=radius, fill=fill, **more)


def label(words: str, size: int = 12, fill: str = FAINT, room: float = 600) -> Figure:
    """One line of text, centred in its box."""
    words = clipped(words, size, room)
    width = width_of(words, size)
    markup = tag("text", escaped(words), x=width / 2, y=size, font_size=size, fill=fill)
    return Figure(width, size + 4, markup if words else "")


def line(words: str, x: float, y: float, size: int, fill: str, anchor: str = "start") -> str:
    """One line of text that starts or ends exactly at a point on its baseline."""
    return tag("text", escaped(words), x=x, y=y, font_size=size, fill=fill, text_anchor=anchor)


def pill(content: Figure, fill: str, margin: float = 2) -> Figure:
    height = content.height + 2 * margin
    width = max(content.width + height * 0.7, height)
    markup = box(width, height, height / 2, fill) + content.at((width - content.width) / 2, margin)
    return Figure(width, height, markup)


def row(figures: Iterable[Figure], gap: float, *, align: float = 0) -> Figure:
    """Left to right. `align` is 0 to line up the tops, 0.5 the middles and 1 the bottoms."""
    figures = list(figures)
    height = max((figure.height for figure in figures), default=0)
    x, markup = 0.0, ""
    for figure in figures:
        markup += figure.at(x, (height - figure.height) * align)
        x += figure.width + gap
    return Figure(max(0, x - gap), height, markup)


def column(figures: Iterable[Figure], gap: float, *, align: float = 0.5) -> Figure:
    """Top to bottom. `align` is 0 to line up the left sides, and 0.5 the middles."""
    figures = [figure for figure in figures if figure.height]
    width = max((figure.width for figure in figures), default=0)
    y, markup = 0.0, ""
    for figure in figures:
        markup += figure.at((width - figure.width) * align, y)
        y += figure.height + gap
    return Figure(width, max(0, y - gap), markup)


def flow(figures: Sequence[Figure], room: float, gap: float, *, align: float = 0.5) -> Figure:
    """In rows, starting another whenever one is full."""
    rows: list[list[Figure]] = [[]]
    for figure in figures:
        if sum(other.width + gap for other in rows[-1]) + figure.width > room:
            rows.append([])
        rows[-1].append(figure)
    return column((row(each, gap, align=1) for each in rows), min(gap, 10), align=align)


def on_felt(figure: Figure, margin: float = 14) -> Figure:
    """On a cloth of its own, so that its labels read on any page."""
    width, height = figure.width + 2 * margin, figure.height + 2 * margin
    cloth = box(width - 5, height - 5, 18, FELT, x=2.5, y=2.5, stroke=WOOD, stroke_width=5)
    return Figure(width, height, cloth + figure.at(margin, margin))


def document(figure: Figure, title: str, description: str) -> str:
    width, height = round(figure.width) + 2, round(figure.height) + 2
    # The font goes on a group, since pages often have style rules for `svg` itself.
    drawing = tag(
        "g", figure.markup, font_family=FONT, font_weight="bold", font_size=17, text_anchor="middle"
    )
    return tag(
        "svg",
        tag("title", escaped(title)) + tag("desc", escaped(description)) + drawing,
        xmlns="http://www.w3.org/2000/svg",
        width=width,
        height=height,
        viewBox=f"-1 -1 {width} {height}",
        role="img",
        direction="ltr",
        style="max-width:100%;height:auto",
    )
