import sys
from importlib.metadata import version as installed_version
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))

from rummy44._rule_sheets import rule_sheet
from rummy44.games import GAMES
from tools.public_api import is_made_by_the_library

project = "rummy44"
release = installed_version("rummy44")
html_title = "rummy44"
html_theme = "furo"
html_show_copyright = False

extensions = ["myst_parser", "sphinx.ext.autodoc", "rummy44.sphinxext"]
exclude_patterns = ["_build"]
myst_heading_anchors = 3
myst_enable_extensions = ["substitution"]
# The games' pages print the same text as `rummy44 rules`.
myst_substitutions = {"sheets": {game.name: rule_sheet(game.name) for game in GAMES}}

autodoc_member_order = "bysource"
autodoc_default_options = {"members": True, "show-inheritance": True}
autodoc_inherit_docstrings = False
python_use_unqualified_type_names = True
python_maximum_signature_line_length = 88
toc_object_entries_show_parents = "hide"


def hide_private_constructors(app, what, name, thing, options, signature, returns):
    return ("", None) if what in ("class", "exception") and is_made_by_the_library(thing) else None


def hide_private_bases(app, name, thing, options, bases):
    bases[:] = [base for base in thing.__bases__ if base.__name__ not in PRIVATE_BASES] or [object]


PRIVATE_BASES = ("Immutable", "Pictured", "Standing", "_Prepared", "Generic")


def setup(app):
    app.connect("autodoc-process-signature", hide_private_constructors)
    app.connect("autodoc-process-bases", hide_private_bases)
