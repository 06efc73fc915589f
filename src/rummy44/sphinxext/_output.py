"""Pictures for web pages, and words for every other kind of output."""

from typing import Any

from docutils import nodes
from sphinx.transforms.post_transforms import SphinxPostTransform


class Illustration(nodes.General, nodes.Element):
    """Has the attributes `html` and `is_scripted`. Its children say the same in words."""


class WordsForEbooks(SphinxPostTransform):
    """E-books are HTML, but their readers seldom run scripts."""

    default_priority = 200
    builders = ("epub",)

    def run(self, **kwargs: Any) -> None:
        for node in list(self.document.findall(Illustration)):
            if node["is_scripted"]:
                _put_in_words(node)


class PicturesForHtml(SphinxPostTransform):
    default_priority = 201
    formats = ("html",)

    def run(self, **kwargs: Any) -> None:
        for node in list(self.document.findall(Illustration)):
            node.replace_self(nodes.raw("", node["html"], format="html"))


class WordsForTheRest(SphinxPostTransform):
    default_priority = 202

    def run(self, **kwargs: Any) -> None:
        for node in list(self.document.findall(Illustration)):
            _put_in_words(node)


def _put_in_words(node: Illustration) -> None:
    """Words belong in the flow of the text: in a LaTeX figure they could not cross a page."""
    figure = node.parent
    captions = [nodes.emphasis("", "", *each.children) for each in figure.findall(nodes.caption)]
    # LaTeX has no labels for a container's ids, so links need a target.
    anchors = [nodes.target(ids=figure["ids"])] if figure["ids"] else []
    headings = [nodes.paragraph("", "", caption) for caption in captions]
    figure.parent.replace(figure, nodes.container("", *anchors, *headings, *node.children))
