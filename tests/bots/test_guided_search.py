"""The search where a game or its family has a strategy or a policy for playouts."""

from itertools import count
from random import Random
from typing import ClassVar

import attrs
import pytest

from rummy44 import Rummy44Error, game, register
from rummy44.bots import HeuristicBot, SearchBot, play_out
from rummy44.bots._playouts import PlayoutPolicy
from rummy44.engine import Points
from rummy44.games import GAMES, Doolittle, FrenchTarot
from tests.bots.blunders.asking import moves_in
from tests.bots.playing import answers, view_after
from tests.bots.test_search import Ladder, Pick, Trap


def variant(parent, **parts):
    kind = attrs.frozen(kw_only=True)(type("Variant", (parent,), {}))
    register(kind, **parts)
    return kind


def always(number):
    return lambda view: lambda state, actions, rng: Pick(number)


@attrs.frozen(kw_only=True)
class Indifferent(Ladder):
    def score(self, state):
        return ()


@attrs.frozen(kw_only=True)
class Patience(Ladder):
    player_counts: ClassVar = (1,)
    players: int = 1


@attrs.frozen(kw_only=True)
class DoMuch(Doolittle):
    """The lowest score still wins, but tricks lower it."""

    def score(self, state):
        return [Points(trick.winner, -10, "a trick") for trick in state.deal.tricks]


def test_it_follows_the_strategy_when_nothing_does_better():
    rules = variant(Indifferent, strategy=lambda view, rng: Pick(3))()
    assert answers(SearchBot(40), view_after(rules)) == {"pick 3"}


def test_it_overrules_the_strategy_when_something_does():
    rules = variant(Ladder, strategy=lambda view, rng: Pick(3))()
    assert answers(SearchBot(200), view_after(rules)) == {"pick 7"}


@pytest.mark.parametrize(("reply", "takes_the_bait"), [(4, True), (5, False)])
def test_it_expects_the_replies_of_the_policy(reply, takes_the_bait):
    view = view_after(variant(Trap, playout=always(reply))())
    assert ("pick 0" in answers(SearchBot(30), view)) == takes_the_bait


def test_the_strategy_answers_where_the_policy_does_not():
    parts = {"playout": lambda view: lambda *_: None, "strategy": lambda view, rng: Pick(5)}
    state = variant(Ladder, **parts)(length=3).start(0)
    policy = PlayoutPolicy(state.rules.view(state, 0))
    assert play_out(state, Random(0), policy=policy).deal.made == (5, 5, 5)


def test_a_strategy_may_itself_search():
    rules = variant(Ladder, strategy=SearchBot(16).choose)()
    for bot in HeuristicBot(), SearchBot(16):
        assert answers(bot, view_after(rules)) == {"pick 7"}


def test_a_policy_that_breaks_the_rules_is_named():
    with pytest.raises(Rummy44Error, match=r"the policy chose .*99.*, which is not legal"):
        answers(SearchBot(9), view_after(variant(Trap, playout=always(99))()))


def test_a_game_for_one_is_played_for_its_score():
    assert answers(SearchBot(50), view_after(Patience()), 10) == {"pick 7"}


def test_it_plays_for_a_variants_own_scoring():
    view = view_after(DoMuch(players=2, hand_size=2), "play 5A", hands={0: "5A 11B", 1: "2A 9A"})
    assert answers(HeuristicBot(), view) == {"play 9A"}
    assert answers(SearchBot(200), view) == {"play 9A"}


def test_the_clock_stops_a_long_playout(monkeypatch):
    clock = count()
    monkeypatch.setattr("rummy44.bots._playouts.perf_counter", clock.__next__)
    view = view_after(Ladder(length=10**6))
    assert len(SearchBot(seconds=50).rank(view, Random(0))) == 8
    assert next(clock) < 55


@pytest.mark.parametrize("kind", GAMES, ids=lambda kind: kind.name)
def test_every_policy_plays_legally(kind):
    state = kind().start(3)
    policy = PlayoutPolicy(state.rules.view(state, state.player))
    assert play_out(state, Random(0), policy=policy, max_actions=80).turns > 0


@pytest.mark.parametrize(
    ("name", "hands", "plays", "expected"),
    [
        ("jaimy", {0: "5A", 1: "2A 7A 1B 2B 3B"}, ["play 5A"], "play 7A"),
        ("doolittle", {0: "5A", 1: "2A 4A 9A 1B 2B 3B"}, ["play 5A"], "play 4A"),
        ("moosehead", {0: "9A", 1: "1B 2B 3B 6B 8B"}, ["play 9A"], "play 6B"),
        ("rummy44", {0: "9A 10A"}, [], "take"),
        ("rummy44", {0: "9B 10B 1A 2C 3D 4B 5C 1D"}, [], "draw"),
        ("rummy44", {0: "9B 10B 1A 2C 3D 4B 8C 1D"}, ["take"], "discard 8C"),
    ],
)
def test_a_policy_knows_the_rules_of_thumb(name, hands, plays, expected):
    rules = game(name, players=2)
    state = rules.start(0, hands=hands, stock="11D" if name == "jaimy" else "11A")
    for play in plays:
        state = rules.apply(state, play)
    policy = PlayoutPolicy(rules.view(state, state.player))
    assert str(policy(state, rules.legal_actions(state), Random(0))) == expected


def by_the_policy(rules, moves, **arrangement):
    state = rules.start(1, **arrangement)
    for move in moves_in(moves):
        state = rules.apply(state, move)
    policy = PlayoutPolicy(rules.view(state, state.player))
    return str(policy(state, rules.legal_actions(state), Random(0)))


@pytest.mark.parametrize(
    ("held", "trick", "expected"),
    [
        ("QH 4H 8T 9T", "2H KH 3H", "play QH"),  # Its partner has the trick.
        ("QH 4H 8T 9T", "NH 5H 3H", "play QH"),  # It takes the taker's knight.
        ("JH 4H 8T 9T", "NH 5H 3H", "play 4H"),
        ("JH EX 8T 9T", "NH 5H 3H", "play EX"),
        ("1T 7T 8T 9T", "NH 5H 3H", "play 1T"),
    ],
)
def test_tarots_policy_looks_after_its_points(held, trick, expected):
    plain = "1C 2C 3C 4C 5C 1D 2D 3D 4D 5D 1S 2S 3S 4S"
    hands = {0: "2H NH 21T", 1: "KH 5H 5T", 2: "3H 6T", 3: f"{plain} {held}"}
    moves = f"bid garde-sans, pass, pass, pass, pass, {trick}"
    assert by_the_policy(FrenchTarot(), moves, hands=hands) == expected


def test_tarots_policy_does_not_pass_where_a_variant_forbids_it():
    @attrs.frozen(kw_only=True)
    class Forced(FrenchTarot):
        def may_pass(self, state):
            return False

    weak = "1C 2C 3C 4C 5C 1D 2D 3D 4D 5D 1S 2S 3S 4S 2H 3H 2T 3T"
    assert by_the_policy(Forced(), "", hands={0: weak}).startswith("bid ")


def test_500_rums_policy_digs_for_a_meld():
    hands = {0: "2C 3D", 1: "KC KD 2D 4D 6D 8D 2H 4H 6H 8H 4S 6S 10S"}
    moves = "draw, discard 2C"
    assert by_the_policy(game("rummy_500"), moves, hands=hands, stock="KH") == "take 2"


def test_a_strategy_is_heard_though_it_is_registered_after_the_parents_was_dropped():
    kind = variant(DoMuch)
    view = view_after(kind(players=2, hand_size=2), "play 5A", hands={0: "5A 11B", 1: "2A 9A"})
    assert answers(HeuristicBot(), view) == {"play 9A"}
    register(kind, strategy=lambda view, rng: view.legal_actions[0])
    assert answers(HeuristicBot(), view) == {"play 2A"}
