"""A view comes back from its JSON, whatever the game keeps in it."""

import dataclasses
import enum
import json
from decimal import Decimal
from fractions import Fraction
from random import Random
from typing import ClassVar, NamedTuple

import attrs
import pytest
from hearts import Hearts as UsersHearts

from rummy44 import CardSet, Deck, Meld, MeldRules, Message, ParseError, Record, Suit, View
from rummy44._core.engine.past_moves import NO_MOVES
from rummy44.actions import LayMeld, Pass, Rank
from rummy44.bots import HeuristicBot
from rummy44.engine import Ending, Points, Secret
from rummy44.families import Trick
from rummy44.games import GAMES, Foozle, Hearts, Rummy44
from rummy44.languages import say
from rummy44.melds import best_arrangement
from tests.core.engine.toys import Toy, card, cards, step_with
from tests.matches.json.tables import OWN_GAMES, every_table, match_of, moments
from tests.random_matches import play


def returned(view, games=None):
    # A database may put the keys in any order.
    data = json.loads(json.dumps(view.to_dict(), sort_keys=True, allow_nan=False))
    return View.from_dict(data, games=[type(view.rules)] if games is None else games)


@pytest.mark.slow
@every_table
def test_every_view_comes_back_equal(rules):
    record = match_of(rules)
    for state in (*moments(record, 5), *filter(None, [record.states()[-2].last_table])):
        for seat in {state.player, 0, None}:
            view = rules.view(state, seat)
            back = returned(view, OWN_GAMES)
            assert back == view
            assert hash(back) == hash(view)


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_a_bot_chooses_the_same_from_it(game):
    rules = game()
    state = rules.start(5)
    for _ in range(6):
        view = rules.view(state, state.to_play)
        choice = HeuristicBot().choose(returned(view), Random(0))
        forgetful = attrs.evolve(view, past_moves=NO_MOVES)  # The JSON leaves them out.
        assert choice == HeuristicBot().choose(forgetful, Random(0))
        state = rules.apply(state, choice)


def test_a_match_that_was_given_up_keeps_its_winners():
    record = Record(Foozle(players=3), 0, scores=[9, 1, 4])
    assert returned(record.rules.view(record.resign(0).state, 1)).winners == (2,)
    abandoned = returned(record.rules.view(record.abandon().state, 1))
    assert (abandoned.winners, abandoned.ending) == ((), Ending.ABANDONED)


def test_what_a_seat_knows_of_another_hand_can_be_read():
    rules = Rummy44()
    state = rules.start(0, hands={0: "1A 2B 3C 4D 6A 7B 8C 9D"}, stock="11D")
    data = rules.view(play(state, "take", "discard 1A"), 1).to_dict()
    assert data["hidden"].keys() == {"hand 0", "stock"}
    assert data["hidden"]["hand 0"]["known"] == ["11D"]
    assert 11 in data["hidden"]["hand 0"]["possible"]["D"]
    assert 11 not in data["hidden"]["stock"]["possible"]["D"]
    assert not any(f'"{held}"' in json.dumps(data) for held in cards("2B 3C 4D 6A 7B 8C 9D"))


class Colour(enum.Enum):
    RED = (1, 0)


class Powers(enum.Flag):
    PEEK = enum.auto()
    SWAP = enum.auto()


class Pair(NamedTuple):
    left: object
    right: object


@dataclasses.dataclass(frozen=True)
class Contract:
    level: int


@dataclasses.dataclass(frozen=True)
class Doubled(Contract):
    pass


@attrs.frozen(cache_hash=True)
class Stake:
    _chips: int = attrs.field(converter=lambda chips: 2 * chips)


WILD = MeldRules(wild_ranks=(2,), ace="round")
FACTS = [
    *(True, "7A", 1.5, 10**30, b"\0", Fraction(1, 3), Decimal("0.1"), range(1, 9, 2), ()),
    *(card("7C"), Deck.standard().parse_card("7C"), Suit.HEARTS, "hearts", (card("1A"), 1)),
    *(CardSet(cards("1A 1A")), Deck(cards("2A 1A")), frozenset({1, "one", card("1A")})),
    *(Meld(cards("2B 4A 5A"), rules=WILD), Meld(cards("4A 2A 2B"), rules=WILD), WILD),
    *(Colour.RED, Powers.PEEK | Powers.SWAP, Pair(1, (2,)), Doubled(3), Stake(5), Contract),
    *(Pass(), LayMeld(cards("3A 4A 5A")), Trick((0,), (card("1A"),), 0), Ending.BLOCKED),
    Rank(Deck.standard().parse_card("KS")),
    Message("asked", "any {rank}?", rank=Rank(Deck.standard().parse_card("KS"))),
    best_arrangement(cards("1A 2A 3A 9B")),
    Points(0, 1, Message("why", "{b:and} {a}", b=[card("1A")], a=Message("in", "x"))),
    Secret(Contract(1), seat=0, among=[Contract(1), Contract(2)]),
    Pair(Secret(card("1A"), seat=1, among=cards("1A 2A")), None),
]


@pytest.mark.parametrize("fact", FACTS, ids=lambda fact: type(fact).__name__)
def test_a_fact_of_any_kind_comes_back_as_that_kind(fact):
    @attrs.frozen(kw_only=True)
    class Keeper(Toy):
        def begin(self, table):
            table.note(note=fact)

    view = Keeper().view(Keeper().start(0), 0)
    back = returned(view)
    assert (back, hash(back)) == (view, hash(view))
    assert type(back.deal.note) is type(fact)


def test_each_kind_of_fact_is_sent_as_the_reference_says():
    facts = [
        (Fraction(1, 3), "1/3"),
        (Decimal("0.10"), "0.10"),
        (Colour.RED, [1, 0]),
        (Pair(Suit.HEARTS, 1.5), ["hearts", 1.5]),
        (frozenset({2, 1}), [1, 2]),
        (range(2), [0, 1]),
        (b"A", [65]),
        (Deck(cards("2A 1A")), ["2A", "1A"]),
        (Doubled(3), {"level": 3}),
        (
            Meld(cards("2B 4A 5A"), rules=WILD),
            {"kind": "run", "cards": ["2B", "4A", "5A"], "stands_for": [3, 4, 5]},
        ),
        (Secret(1, seat=0, among=[1]), {"seat": 0, "value": 1}),
        (Secret(1, seat=1, among=[1]), {"seat": 1}),
    ]
    state, _ = step_with(lambda table: table.note(note=(WILD, *(fact for fact, _ in facts))))
    rules, *sent = state.rules.view(state, 0).to_dict()["deal"]["note"]
    assert sent == [expected for _, expected in facts]
    assert (rules["ace"], [key for key in rules if key.startswith("_")]) == ("round", [])


def test_a_class_is_the_users_or_the_librarys_whatever_its_name_and_its_module():
    fields = {"seats": attrs.field(), "cards": attrs.field(), "winner": attrs.field()}
    namesake = attrs.make_class("Trick", fields, frozen=True)
    namesake.__module__ = "rummy44.games.mine"
    facts = namesake("all", None, 1), Trick((0,), (card("1A"),), 0)
    state, _ = step_with(lambda table: table.note(note=facts), OwnTrick=namesake)
    assert returned(state.rules.view(state, 0)).deal.note == facts


def test_kinds_of_text_and_number_come_back_as_the_plain_ones_that_they_equal():
    word, number = type("Word", (str,), {})("ace"), type("Number", (int,), {})(3)
    state, _ = step_with(lambda table: table.note(note=(word, number)))
    assert returned(state.rules.view(state, 0)).deal.note == ("ace", 3)


def test_another_seats_secret_leaves_no_trace():
    def sent(value):
        state, _ = step_with(lambda table: table.note(note=Secret(value, seat=1, among=[3, 4])))
        return state.rules.view(state, 0).to_dict()

    assert sent(3) == sent(4)


def test_a_fact_that_cannot_be_rebuilt_is_still_sent_and_is_refused_by_name():
    state, _ = step_with(lambda table: table.note(note=1j))
    view = state.rules.view(state, 0)
    assert view.to_dict()["deal"] == {"note": "1j"}
    with pytest.raises(ParseError, match="'complex' cannot be rebuilt"):
        returned(view)


def test_sides_turned_zones_and_counted_cards_come_back():
    def script(table):
        table.form_sides([0, 2])
        table.turn_over("hand 1")
        table.award(Points(0, 2, Message("trick.won", "{seat:seat} wins the trick", seat=0)))
        table.award(Points(1, 1, "a pair", cards=cards("1B 2B")))

    state, _ = step_with(script)
    back = returned(state.rules.view(state, None))
    assert back == state.rules.view(state, None)
    assert (back.side_of(2), back.is_face_up("hand 1")) == ((0, 2), True)
    assert back.points[2].cards == cards("1B 2B")
    assert "pli" in say(back.points[0].reason, "fr")


def test_a_users_game_and_its_built_in_namesake_are_never_confused():
    theirs, ours = (game().view(game().start(0), 0) for game in (UsersHearts, Hearts))
    for games in [], GAMES:
        with pytest.raises(ParseError, match="a game of your own"):
            returned(theirs, games)
    assert type(returned(theirs, [*GAMES, UsersHearts]).rules) is UsersHearts
    assert type(returned(ours, [UsersHearts]).rules) is Hearts


def test_a_variant_that_keeps_its_parents_name_does_not_come_back_as_the_parent():
    @attrs.frozen(kw_only=True)
    class Parent(Foozle):
        name: ClassVar = "mine"

    @attrs.frozen(kw_only=True)
    class Child(Parent):
        pass

    view = Child().view(Child().start(0), 0)
    assert returned(view, [Parent, Child]) == view
    with pytest.raises(ParseError, match="'Child'"):
        returned(view, [Parent])
