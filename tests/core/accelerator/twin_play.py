"""Prints all that can be observed of some matches and calls: `python -m ...twin_play SEED`.

The test runs it with and without the accelerator, and compares the lines.
"""

import runpy
import sys
from pathlib import Path
from random import Random

import attrs

from rummy44 import Card, CardSet, Deck, Message, Rules, Suit
from rummy44.actions import Discard, Pass, Play
from rummy44.bots import play_out
from rummy44.engine import HAND, STOCK, Points, Zone
from rummy44.families import DISCARDS, TRICK, WON, Trick, TrickRules
from rummy44.games import GAMES, Doolittle, Rummy44, Sachem
from rummy44.melds import MeldRules, least_deadwood
from rummy44.packs import TAROT
from rummy44.tricks import Duty, Ranking, card_order

EXAMPLES = Path(__file__).parents[3] / "examples"


def attempt(function, *arguments, **named):
    try:
        result = function(*arguments, **named)
    except Exception as error:
        # The two word Python's own complaints differently, but ours must be the same.
        return str(error) if isinstance(error, ValueError) else "a programmer's slip"
    return described(result) if hasattr(result, "zones") else repr(result)


def described(state):
    zones = [(str(state.cards(z)), state.pile(z), state.size(z)) for z in state.zones]
    return repr(
        (zones, state.hands, state.deal, state.player, state.turns, state.points, state.scores)
    )


def match(rules, rng, most=120):
    state = rules.start(rng.getrandbits(32))
    for _ in range(most):
        legal = rules.legal_actions(state)
        yield described(state), legal, state.is_over, state.deal_number
        if not legal:
            break
        if rng.random() < 0.05:
            view = rules.view(state, state.player)
            yield view.to_dict(), described(rules.sample(view, 1))
            yield attempt(play_out, state, Random(1), actions=30)
        action = rng.choice(legal)
        state = rules.apply(state, rng.choice([action, action, str(action)]))


def spied(game, calls, pack=None):
    """The game with every hook and helper overridden, to note that it was called."""

    def spy(name):
        def hook(self, *given):
            calls.append(name)
            return getattr(game, name)(self, *given)

        return hook

    hooks = "begin choices perform score clues duties winning_card take_trick make_trump"
    hooks += " meld_choices lay_down end_turn restock go_out card_value"
    members = {name: spy(name) for name in hooks.split() if hasattr(game, name)}
    if pack:
        members["pack"] = lambda self: pack
    return attrs.frozen(kw_only=True)(type("Spied", (game,), members))


class LowWins(Ranking):
    def strength(self, card, trump):
        return -card.rank


def odd_games():
    def variant(**members):
        return attrs.frozen(kw_only=True)(type("Odd", (Doolittle,), members))()

    stacks = Zone("hand", per_seat=True, seen_by="owner", ordered=True)
    evens = Duty(CardSet(Deck.rummy44()).of_rank(2, 4, 6), "even")
    yield variant(ranking=LowWins(), following="head_or_trump", turn_up=True)
    yield variant(zones=(*TrickRules.zones, stacks))
    yield variant(duties=lambda self, state: iter([evens]))
    yield variant(duties_to_lead=lambda self, state: iter([evens]))
    yield variant(duties_if_void=lambda self, state: iter([evens]))
    yield variant(duties_if_void=lambda self, state: [evens], following="head_or_trump")
    yield variant(winning_card=lambda self, state, cards: -1)
    yield variant(seats_from=lambda self, first: Rules.seats_from(self, first)[::-1])
    yield variant(choices=lambda self, state: list(Doolittle.choices(self, state))[::-1])
    yield variant(begin=lambda self, table: table.form_sides([0, 1]))
    yield variant(begin=lambda self, table: table.note(sitting_out=(2,)))


def junk(rng, state):
    card = rng.choice(state.rules.deck)
    return rng.choice(
        [
            *(
                None,
                True,
                -1,
                0,
                1,
                3,
                2**70,
                0.5,
                "",
                "hand 1",
                "stock",
                "x",
                b"x",
                [],
                (),
                {},
                object,
            ),
            *(card, card, state.hand[0], [card], (card, card), TAROT[5], [TAROT[5]], Suit.A),
            *(state.hand, CardSet(TAROT[:9]), CardSet([card] * 3), Card(0, Suit.JOKER)),
            *(HAND, HAND[0], HAND[1], STOCK, TRICK, WON, WON[0], DISCARDS, Zone("other")),
            *(state, Play, Discard, Pass(), Play(card), Play(state.hand[0]), Play("7A")),
            *(Points(0, 1, "x"), Points(9, 1, "x"), Trick((0,), (card,), 0), Trick(1, 2, 3)),
        ]
    )


def bad_calls(rules, rng):
    state = rules.start(1)
    table_calls = {"lay": 2, "draw": 3, "move": 3, "move_all": 2, "show": 2, "award": 1}
    table_calls |= {"seats_with_cards": 1, "announce": 1}
    table_calls |= {"pass_turn": 1, "cards": 1, "pile": 1, "size": 1, "for_each_card": 1}
    for _ in range(400):
        name, count = rng.choice(list(table_calls.items()))
        given = [junk(rng, state) for _ in range(count)]

        def begin(self, table, name=name, given=given):
            type(rules).begin(self, table)
            getattr(table, name)(*given)

        yield name, attempt(start_with(rules, begin))
    order = card_order(Ranking(), None)
    calls = [(rules.apply, 2), (rules.legal_actions, 1), (rules.choices, 1), (rules.perform, 2)]
    calls += [(least_deadwood, 1), (Play.each, 1), (order.winner, 1), (WON.__getitem__, 1)]
    calls += [(getattr(state.hand, f"__{name}__"), 1) for name in ("and", "or", "sub", "ge")]
    calls += [(state.hand.__contains__, 1), (state.hand.of_suit, 1), (state.hand.of_rank, 2)]
    calls += [(lambda cards: Points(0, 1, Message("x", "x"), cards=cards).cards, 1), (CardSet, 1)]
    calls += [(lambda detail: Points(0, 1, Message("x", "x", detail=detail)).amount, 1)]
    calls += [
        (getattr(rules, n), c) for n, c in [("duties", 1), ("take_trick", 2)] if hasattr(rules, n)
    ]
    for _ in range(1500):
        function, count = rng.choice(calls)
        yield function.__name__, attempt(function, *(junk(rng, state) for _ in range(count)))


_meddlers = {}


def start_with(rules, begin):
    """Starts a match of the same game, with that as its `begin`."""
    game = type(rules)
    if game not in _meddlers:
        members = {"begin": lambda self, table: _meddlers[game][1](self, table)}
        _meddlers[game] = [attrs.frozen(kw_only=True)(type("Meddler", (game,), members))(), None]
    _meddlers[game][1] = begin
    return lambda: _meddlers[game][0].start(1)


def lines(seed):
    rng, calls = Random(seed), []
    released = [
        runpy.run_path(str(EXAMPLES / f"{file}.py"))[name]()
        for file, name in [("hearts", "Hearts"), ("gin_rummy", "GinRummy")]
    ]
    every_game = [game(players=rng.choice(game.player_counts), max_deals=2) for game in GAMES]
    for rules in *every_game, *released, *odd_games(), Rummy44(packs=2, jokers=2):
        yield from match(
            rules, rng, 40 if "rummy" in rules.name or "canasta" in rules.name else 120
        )
    for game, pack in (Sachem, None), (Rummy44, None), (Sachem, TAROT), (Sachem, Deck.rummy44(2)):
        yield from match(spied(game, calls, pack)(), rng)
        yield calls
    for deck in Deck.standard(), Deck.rummy44(), Deck.standard(2, 1)[:30], Deck.standard()[:20]:
        for size in [*range(15)] * 8:
            hand = rng.sample(list(deck), size)
            yield (
                attempt(least_deadwood, hand),
                attempt(least_deadwood, CardSet(hand), rules=MeldRules(), values=None),
                attempt(least_deadwood, CardSet(hand), rules=MeldRules(min_size=2)),
                attempt(least_deadwood, CardSet(hand), discard=True),
            )
    for rules in Doolittle(), Rummy44():
        yield from bad_calls(rules, rng)


if __name__ == "__main__":
    for line in lines(int(sys.argv[1])):
        print(ascii(line))
