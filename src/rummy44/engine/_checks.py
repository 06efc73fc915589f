"""Checking what every game declares, and the options that every game has."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rummy44._action import Action
from rummy44._base.errors import InvalidOptionError, whole_number
from rummy44._base.messages import Message
from rummy44._cards.card import Card
from rummy44._cards.notation import Notation
from rummy44.engine._options import options_of, require_at_least
from rummy44.engine._parsing import parts_in
from rummy44.engine._zones import Zone

if TYPE_CHECKING:
    from rummy44.engine._rules import Rules


def check_declarations(rules: Rules) -> None:
    game = type(rules).__name__
    zones, kinds = rules.zones, rules.actions
    if not isinstance(zones, Sequence) or not all(isinstance(zone, Zone) for zone in zones):
        raise TypeError(f"{game}.zones must be a tuple of zones, not {zones!r}")
    is_listed = isinstance(kinds, Sequence) and all(isinstance(kind, type) for kind in kinds)
    if not is_listed or not kinds or not all(issubclass(kind, Action) for kind in kinds):
        raise TypeError(f"{game} must list its kinds of action in `actions`, as a tuple of classes")
    for kind in kinds:
        parts_in(kind)


def check_common_options(rules: Rules) -> None:
    for name, option in options_of(type(rules)).items():
        object.__setattr__(rules, name, option.checked(getattr(rules, name)))
    counts = rules.player_counts
    if rules.players not in counts:
        raise InvalidOptionError(_wrong_table_size(rules))
    if isinstance(rules.first_dealer, int):
        what = Message("option.first_dealer", "first_dealer, if it is not 'last' or 'cut',")
        whole_number(what, rules.first_dealer, 0, rules.players - 1, InvalidOptionError)
    for name in ("max_deals", "target", "deals", "min_deals", "turn_limit", "teams"):
        require_at_least(name, getattr(rules, name, None), 1)
    if (teams := getattr(rules, "teams", None)) and rules.players % teams:
        raise InvalidOptionError(
            Message(
                "option.teams",
                "{players} players cannot form {teams} equal teams",
                players=rules.players,
                teams=teams,
            )
        )


def _wrong_table_size(rules: Rules) -> Message:
    counts, given = rules.player_counts, {"game": rules.name, "players": rules.players}
    if len(counts) > 2 and counts[-1] - counts[0] == len(counts) - 1:
        return Message(
            "option.players_range",
            "{game} is for {least} to {most} players, not {players}",
            least=counts[0],
            most=counts[-1],
            **given,
        )
    return Message(
        "option.players",
        "{game} is for {counts:or} players, not {players}",
        counts=tuple(counts),
        **given,
    )


def check_told_apart(cards: Sequence[Card], notation: Notation) -> None:
    for card in cards if len({card._text.upper() for card in cards}) < len(set(cards)) else ():
        if (twin := notation.card(str(card))) is not card:
            raise InvalidOptionError(
                f"the pack has two cards that are written {card}, in {card.suit!r} and in "
                f"{twin.suit!r}, so no move could tell them apart; describe a Pack of your own"
            )
