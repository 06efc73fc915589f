"""Typed, immutable rules for rummy, trick-taking and other card games."""

from rummy44._cards import Card, CardSet, Deck, Suit
from rummy44._errors import (
    IllegalActionError,
    InvalidMeldError,
    InvalidOptionError,
    ParseError,
    Rummy44Error,
)
from rummy44._messages import Message
