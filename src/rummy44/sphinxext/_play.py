"""The directive `play`: a table that the reader can play at, and the site that it comes from."""

import html
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, ClassVar
from urllib.parse import urlencode

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.osutil import relative_uri

from rummy44._base.errors import Rummy44Error, whole_number
from rummy44._base.messages import Message
from rummy44._catalogue import find_game
from rummy44.engine._rules import Rules
from rummy44.languages._speech import Speaker
from rummy44.pictures._svg import svg
from rummy44.sphinxext._directives import FromRecord
from rummy44.sphinxext._output import Illustration
from rummy44.web import write_site
from rummy44.web._shelf import Shelf

# Kept in a page's metadata, which Sphinx clears and merges for us.
_GAMES = "rummy44-played"
_SITE = "_static/rummy44"
_ROOT = "rummy44-site:"
# Pyodide is a large download, so nothing is fetched until the reader asks.
_FRAME = """<div class="rummy44-play" style="display:grid;gap:1em;justify-items:center;
padding:1.5em 1em;border-radius:1em;background:#17604a">
{picture}<a href="{address}" data-height="{height}" style="padding:.5em 1.4em;border-radius:.6em;
background:#ffd666;color:#241c02;font-weight:600;text-decoration:none">{invitation}</a></div>"""
_SCRIPT = """document.addEventListener("click", (event) => {
  const link = event.target.closest(".rummy44-play > a");
  // A narrow screen is better given the whole page.
  if (!link || event.ctrlKey || event.metaKey || link.parentNode.clientWidth < 480) return;
  event.preventDefault();
  const frame = Object.assign(document.createElement("iframe"), {src: link.href, title: link.text});
  frame.style.cssText = `width:100%;height:${link.dataset.height}px;max-height:94vh;border:0`;
  link.parentNode.replaceWith(frame);
  frame.scrollIntoView({block: "center"});
  frame.focus({preventScroll: true});
});"""


class Play(FromRecord):
    option_spec: ClassVar = {
        **{k: v for k, v in FromRecord.option_spec.items() if k not in ("faces", "start")},
        **dict.fromkeys(("bots", "height", "seed", "set"), directives.unchanged),
    }

    def illustration(self) -> Illustration:
        choices = {key: text for key, text in self.options.items() if key in ("bots", "names")}
        choices["people"] = self.options.get("seat", "0")
        game = self._game(choices)
        shelf = Shelf([game], "en")
        rules = shelf.start(choices).rules
        speaker = Speaker(self.language(rules), None, game)
        link = "?" + urlencode({**choices, "lang": speaker.language.code})
        shelf.follow(link)  # It may be too long.
        metadata = self.env.metadata[self.env.docname]
        metadata[_GAMES] = [*metadata.get(_GAMES, ()), game.name]
        title = speaker.title(game)
        invitation = speaker.say(Message("sphinx.play", "Play {title}", title=title))
        in_print = Message("sphinx.play_online", "{title} can be played on the web", title=title)
        pack = [*dict.fromkeys(rules.deck)]
        picture = svg(pack[:: -max(1, len(pack) // 5 + 1)][:5], language=speaker.language)
        page = _FRAME.format(
            picture=picture,
            address=html.escape(f"{_ROOT}index.html{link}"),
            height=whole_number("height", self.number("height") or 720, 400, 2000),
            invitation=html.escape(invitation),
        )
        words = nodes.paragraph("", speaker.sentence(in_print))
        return Illustration("", words, html=page, still=picture)

    def _game(self, choices: dict[str, str]) -> type[Rules]:
        """It adds what the link must say to deal that game."""
        if self.content or not self.arguments or "." in self.arguments[0]:
            if "seed" in self.options or "set" in self.options:
                raise Rummy44Error(
                    "a record has its own seed and options, so drop :seed: and :set:"
                )
            record = self.record()
            choices["record"] = record.to_text()
            return type(record.rules)
        game = find_game(self.arguments[0], self.games())
        choices["game"] = game.name
        choices |= {"seed": self.options["seed"]} if self.options.get("seed") else {}
        choices |= {f"set.{name}": text for name, text in self.settings().items()}
        return game


def _link_to_site(app: Sphinx, page: str, _: str, context: dict[str, Any], *__: object) -> None:
    """Only now is it known where the page lies."""
    if f'<a href="{_ROOT}' in context.get("body", ""):
        site = relative_uri(app.builder.get_target_uri(page), f"{_SITE}/")
        context["body"] = context["body"].replace(f'<a href="{_ROOT}', f'<a href="{site}')
        app.add_js_file(None, body=_SCRIPT)


def _write_site(app: Sphinx, error: Exception | None) -> None:
    names = sorted({name for page in app.env.metadata.values() for name in page.get(_GAMES, ())})
    if error or not names or app.builder.format != "html" or app.builder.name == "epub":
        return
    own, place = [*map(resolve_name, app.config.rummy44_games)], app.config.rummy44_pyodide
    if place and "://" not in str(place):
        place = Path(app.confdir, place)
    try:
        write_site(
            [find_game(n, own) for n in names], Path(app.outdir, _SITE), pyodide=place or None
        )
    except Rummy44Error as problem:
        logging.getLogger(__name__).error("%s", problem)
        app.statuscode = 1


def add_play(app: Sphinx) -> None:
    app.add_config_value("rummy44_pyodide", "", "html", types=(str, Path, type(Path())))
    app.add_directive("play", Play)
    app.connect("html-page-context", _link_to_site)
    app.connect("build-finished", _write_site)
