"""Runs every Python example in the README, the manual and the docstrings as a test."""

import pytest
from hypothesis import HealthCheck, settings
from sybil import Sybil
from sybil.parsers.myst import PythonCodeBlockParser, SkipParser

import rummy44

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def _names_for_docstrings(doctest_namespace):
    names = ("Card", "CardSet", "Deck", "Suit")
    doctest_namespace.update({name: getattr(rummy44, name) for name in names}, rummy44=rummy44)


@pytest.fixture(scope="module")
def in_an_empty_folder(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("page"))
        yield


pytest_collect_file = Sybil(
    parsers=[PythonCodeBlockParser(), SkipParser()],
    patterns=["*.md"],
    fixtures=["in_an_empty_folder"],
).pytest()
