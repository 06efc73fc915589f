from importlib.metadata import version as installed_version

project = "rummy44"
release = installed_version("rummy44")
html_title = "rummy44"
html_theme = "furo"
html_show_copyright = False

extensions = ["myst_parser", "sphinx.ext.autodoc", "rummy44.sphinxext"]
exclude_patterns = ["_build"]
myst_heading_anchors = 3

autodoc_member_order = "bysource"
autodoc_default_options = {"members": True}
