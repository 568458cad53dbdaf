"""The files of docs/ as HTML. They are written to be read in the repository too."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import cycle, pairwise
from pathlib import Path
from urllib.parse import urlsplit

from django.conf import settings
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.anchors import anchors_plugin

FRONT = "README"


@dataclass(frozen=True)
class Page:
    title: str
    sections: tuple[tuple[str, str], ...]  # each one's anchor and heading
    html: SafeString


@cache
def files(pattern: str) -> dict[str, Path]:
    """By name, without the suffix. An address is only ever looked up here, never made a path."""
    return {path.stem: path for path in settings.MANUAL_DIR.glob(pattern)}


def address(link: str) -> str:
    """The address of a link as the manual writes it, such as `formats.md#teams`."""
    url = urlsplit(link)
    if url.scheme or not url.path:
        return link
    name = url.path.removesuffix(".md")
    path = reverse("help") if name == FRONT else f"{reverse('help')}{name}/"
    return url._replace(path=path).geturl()


@cache
def page(name: str) -> Page:
    markdown = MarkdownIt("js-default", {"typographer": True}).disable("replacements")
    markdown.use(anchors_plugin, max_level=4)
    tokens = markdown.parse(files("*.md")[name].read_text(encoding="utf-8"))
    _point_links_at_the_site(tokens)
    _label_cells(tokens)
    headings = [
        (token.tag, str(token.attrs["id"]), _text(inline))
        for token, inline in pairwise(tokens)
        if token.type == "heading_open"
    ]
    return Page(
        title=headings[0][2],
        sections=tuple((anchor, text) for tag, anchor, text in headings if tag == "h2"),
        html=mark_safe(markdown.renderer.render(tokens, markdown.options, {})),
    )


def _text(inline: Token) -> str:
    return "".join(child.content for child in inline.children or ())


def _point_links_at_the_site(tokens: Sequence[Token]) -> None:
    for token in (child for parent in tokens for child in parent.children or ()):
        if token.type == "link_open":
            token.attrs["href"] = address(str(token.attrs["href"]))
        elif token.type == "image":
            token.attrs["src"] = f"{reverse('help')}{token.attrs['src']}"


def _label_cells(tokens: Sequence[Token]) -> None:
    """Gives each cell its column's heading, which a phone shows when it stacks a row's cells."""
    headings: list[str] = []
    for token, following in pairwise(tokens):
        if token.type == "table_open":
            headings = []
        elif token.type == "th_open":
            headings.append(_text(following))
        elif token.type == "tbody_open":
            labels = cycle(headings)
        elif token.type == "td_open":
            token.attrs["data-label"] = next(labels)
        # The content policy forbids the inline style that aligns a column of figures.
        if token.attrs.pop("style", "") == "text-align:right":
            token.attrs["class"] = "figures"
