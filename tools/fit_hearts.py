"""Fit the network by which Hearts' bots judge a card, and write it into the game's folder.

    pip install numba
    python -m tools.fit_hearts

It takes about half an hour. Now and then in a deal each likely card is played out, and its
worth moves towards the points by which it did better than the others. A novice is fitted first,
which expects everyone to play on by chance. The network then plays itself and that novice.

Hearts is played here on bits, sixteen to a suit, since the library is too slow for so many deals.
It ends by checking that the library allows the same cards, and finds them worth the same.
"""

import argparse
import json
from collections import namedtuple
from itertools import accumulate
from random import Random

import numpy as np
from numba import njit, types
from numba.extending import intrinsic, overload_method

from rummy44.actions import Play
from rummy44.families import TRICK
from rummy44.games import Hearts
from rummy44.games._hearts import inputs
from rummy44.games._hearts.inputs import ANSWERS, DUCK, LEAD, PASS, THROW, WIN, WIN_SO_FAR
from rummy44.games._hearts.judgement import Judge, bits
from rummy44.games._hearts.network import A_POINT, UNIT, WEIGHTS, WIDTH, Network

BATCH, RATE, DECAY = 100, 0.006, 0.01
PASSING, AGAINST_NOVICES = 0.4, 0.4  # Shares of the deals.
STUDIED, PASSES_STUDIED = 0.6, 0.5  # Shares of one seat's choices.
LONG_SHOT, TRIED = 0.1, 0.3  # Beside the best card, one so unlikely is tried only so often.
WHIM, NOVICES_WHIM = 0.25, 1.5  # Points.
WARMTH, NOVICES_WARMTH = 0.4, 1.0  # A card that is worse by so many points is e times less likely.
POINTS = A_POINT / UNIT  # How many of the network's units make a point.

SUIT = 0x1FFF
PACK = sum(SUIT << 16 * suit for suit in range(4))
TWO_OF_CLUBS, HEARTS, QUEEN = 1, SUIT << 32, inputs.THE_QUEEN << 48
# A deal is a row of numbers. It begins with the four hands.
PASSED, TAKEN, VOID = 4, 8, 12  # Four of each: by seat, by seat and by suit.
LIVE, PLAYED, TOP, LEADER, SHOWN_OUT, SEAT, PASSING_TO, LUCK, SIZE = range(16, 25)
WHIMS = np.random.default_rng(0).random(1 << 14)  # So that rival playouts can have the same ones.

TABLE, MOON, SUITS, CARD, VOIDS, ROWS = (
    ANSWERS * first for first in accumulate(inputs.QUESTIONS.values(), initial=0)
)
SHARED, OWN = 23, 8  # How many rows all the cards have in common, and each has to itself.
Thought = namedtuple("Thought", "cards worths shared own base sums")
Player = namedtuple("Player", "rows whim thought")

compiled = njit(fastmath=True, error_model="numpy")
hurried = njit(fastmath=True, error_model="numpy", _nrt=False)  # It may make no arrays.
of_table, of_moon, of_suit, of_card, of_voids = map(compiled, inputs.QUESTIONS)


@intrinsic
def _ones(context, number):
    return number(number), lambda context, builder, types, args: builder.ctpop(*args)


@overload_method(types.Integer, "bit_count")
def _bit_count(number):
    return lambda number: _ones(number)


@overload_method(types.Integer, "bit_length")
def _bit_length(number):
    def bit_length(number):
        for shift in 1, 2, 4, 8, 16, 32:
            number |= number >> shift
        return _ones(number)

    return bit_length


@compiled
def suit_of(card):
    return (card - 1).bit_count() // 16


@compiled
def dealt(passing_to):
    deal = np.zeros(SIZE, np.int64)
    for place, card in enumerate(np.random.permutation(52)):
        deal[place % 4] |= 1 << card // 13 * 16 + card % 13
    deal[LIVE], deal[PASSING_TO], deal[LUCK] = PACK, passing_to, np.random.randint(len(WHIMS) // 2)
    if not passing_to:
        start(deal)
    return deal


@hurried
def start(deal):
    for seat in range(4):
        deal[seat] |= deal[PASSED + (seat - deal[PASSING_TO]) % 4]
        if deal[seat] & TWO_OF_CLUBS:
            deal[SEAT] = seat
    deal[PASSING_TO] = 0


@hurried
def legal(deal):
    hand, is_first = deal[deal[SEAT]], deal[LIVE] | deal[PLAYED] == PACK
    if deal[PASSING_TO]:
        return hand
    if deal[PLAYED]:
        follows = hand & SUIT << 16 * suit_of(deal[TOP])
        return follows or (hand & ~(HEARTS | QUEEN) if is_first else 0) or hand
    is_broken = (HEARTS | QUEEN) & ~deal[LIVE]
    return TWO_OF_CLUBS if is_first else (0 if is_broken else hand & ~HEARTS) or hand


@hurried
def play(deal, card):
    seat = deal[SEAT]
    deal[seat] -= card
    if deal[PASSING_TO]:
        deal[PASSED + seat] |= card
        deal[SEAT] += deal[seat].bit_count() == 10
        if deal[SEAT] == 4:
            start(deal)
        return
    if deal[PLAYED] and suit_of(card) != suit_of(deal[TOP]):
        deal[SHOWN_OUT] |= 1 << seat
    elif not deal[PLAYED] or card > deal[TOP]:
        deal[TOP], deal[LEADER] = card, seat
    deal[LIVE], deal[PLAYED], deal[SEAT] = deal[LIVE] - card, deal[PLAYED] | card, (seat + 1) % 4
    if deal[PLAYED].bit_count() == 4:
        deal[TAKEN + deal[LEADER]] |= deal[PLAYED] & (HEARTS | QUEEN)
        deal[VOID + suit_of(deal[TOP])] |= deal[SHOWN_OUT]
        deal[SEAT], deal[PLAYED], deal[SHOWN_OUT] = deal[LEADER], 0, 0


@hurried
def is_over(deal):
    return not (deal[LIVE] | deal[PLAYED]) & (HEARTS | QUEEN)


@compiled
def lead(deal, seat, is_novice):
    """How many points fewer it has than the others' average. A novice counts only its own."""
    mine = deal[TAKEN + seat].bit_count() + 12 * (deal[TAKEN + seat] & QUEEN > 0)
    if deal[TAKEN:VOID].max() == HEARTS | QUEEN:
        return (0.0 if mine else -26.0) if is_novice else 26.0 if mine else -26 / 3
    return -mine if is_novice else (26 - mine) / 3 - mine


@hurried
def note(rows, at, first, answers):
    for question, answer in enumerate(answers):
        rows[at + question] = first + ANSWERS * question + answer


@hurried
def think(deal, choices, player):
    """Leave in the player's thought what each card is worth, and return how many there are."""
    cards, worths, shared, own, base, sums = player.thought
    seat, played, rows = deal[SEAT], deal[PLAYED], player.rows
    hand, unseen, later, takers, taken = deal[seat], deal[LIVE] & ~deal[seat], 0, 0, 0
    for each in range(4):
        later |= (0 < each < 4 - played.bit_count() and not deal[PASSING_TO]) << (seat + each) % 4
        takers, taken = takers | (deal[TAKEN + each] > 0) << each, taken | deal[TAKEN + each]
    stake = 4 if played & QUEEN else (played & HEARTS).bit_count()
    leader = 1 << deal[LEADER] if played else 0
    note(shared, 0, TABLE, of_table(hand.bit_count(), later.bit_count(), stake))
    note(shared, 2, MOON, of_moon(takers, taken.bit_count(), 1 << seat, leader, later))
    spades = inputs.QUEEN_HELD if hand & QUEEN else inputs.QUEEN_AT_LARGE * (unseen & QUEEN > 0)
    sorts = inputs.PLAIN, inputs.PLAIN, inputs.HEARTS, spades
    for suit in range(4):
        held, out = hand >> 16 * suit & SUIT, unseen >> 16 * suit & SUIT
        note(shared, 3 + 5 * suit, SUITS, of_suit(sorts[suit], held, out))
    base[:] = 0
    for row in shared:
        for unit in range(len(base)):
            base[unit] += rows[row, unit]
    count = choices.bit_count()
    for at in range(count):
        cards[at] = card = choices & -choices
        choices, suit, way = choices - card, suit_of(card), PASS if deal[PASSING_TO] else LEAD
        if played:
            wins = WIN_SO_FAR if later else WIN
            way = THROW if suit != suit_of(deal[TOP]) else DUCK if card < deal[TOP] else wins
        held, out = hand >> 16 * suit & SUIT, unseen >> 16 * suit & SUIT
        note(own[at], 0, CARD, of_card(way, card >> 16 * suit, sorts[suit], held, out))
        note(own[at], 7, VOIDS, of_voids(deal[VOID + suit], 1 << seat, later))
        worth = np.float32(0)
        for unit in range(len(base)):
            sums[at, unit] = base[unit]
        for row in own[at]:
            for unit in range(len(base)):
                sums[at, unit] += rows[row, unit]
        for unit in range(len(base)):
            worth += max(sums[at, unit], np.float32(0)) * np.float32(1 - 2 * (unit & 1))
        worths[at] = worth / POINTS
    return count


@hurried
def choose(deal, player):
    choices = legal(deal)
    if choices.bit_count() == 1:
        return choices
    best, most, luck = 0, -1e9, deal[LUCK] + 64 * deal[deal[SEAT]].bit_count()
    for at in range(think(deal, choices, player)):
        card, worth = player.thought.cards[at], player.thought.worths[at]
        worth += player.whim * WHIMS[luck + (card - 1).bit_count()]
        if worth > most:
            best, most = card, worth
    return best


@hurried
def by_chance(deal):
    choices = legal(deal)
    for _ in range(np.random.randint(choices.bit_count())):
        choices &= choices - 1
    return choices & -choices


@hurried
def play_out(deal, seat, pupil, rival, is_by_chance):
    while not is_over(deal):
        player = pupil if deal[SEAT] == seat else rival
        play(deal, by_chance(deal) if is_by_chance else choose(deal, player))


@compiled
def study(deal, pupil, rival, is_novice, slope):
    """Add to `slope` how far each worth is from what its card comes to, by how likely that is."""
    seat, thought = deal[SEAT], pupil.thought
    count = think(deal, legal(deal), pupil)
    cards, errors = thought.cards[:count].copy(), -thought.worths[:count]
    shares = np.exp((errors.min() - errors) / (NOVICES_WARMTH if is_novice else WARMTH))
    for at in range(count):
        if shares[at] < LONG_SHOT:
            shares[at] = 1.5 * LONG_SHOT * (np.random.random() < TRIED)
    if np.count_nonzero(shares) < 2:
        return
    for at in np.nonzero(shares)[0]:
        end = deal.copy()
        play(end, cards[at])
        play_out(end, seat, pupil, rival, is_novice)
        errors[at] += lead(end, seat, is_novice)
    shares /= shares.sum()
    errors = shares * (errors - (shares * errors).sum())
    think(deal, legal(deal), pupil)
    for at in np.nonzero(shares)[0]:
        for unit in range(len(thought.base)):
            thought.base[unit] = (thought.sums[at, unit] > 0) * errors[at] * (1 - 2 * (unit & 1))
        for row in np.concatenate((thought.shared, thought.own[at])):
            for unit in range(len(thought.base)):
                slope[row, unit] += thought.base[unit]


@compiled
def lessons(pupil, novice, is_novice, seed):
    np.random.seed(seed)
    slope = np.zeros_like(pupil.rows)
    for _ in range(BATCH):
        deal = dealt(np.random.randint(1, 4) * (np.random.random() < PASSING))
        seat, rival = np.random.randint(4), pupil
        if np.random.random() < AGAINST_NOVICES:
            rival = novice
        while not is_over(deal):
            share = PASSES_STUDIED if deal[PASSING_TO] else STUDIED
            if deal[SEAT] == seat and legal(deal).bit_count() > 1 and np.random.random() < share:
                study(deal, pupil, rival, is_novice, slope)
            play(deal, choose(deal, pupil if deal[SEAT] == seat else rival))
    return slope


def player_with(rows, whim=0.0):
    numbers = [np.zeros(shape, np.int64) for shape in (13, SHARED, (13, OWN))]
    floats = [np.zeros(shape, np.float32) for shape in (13, WIDTH, (13, WIDTH))]
    thought = Thought(numbers[0], floats[0], *numbers[1:], *floats[1:])
    return Player(rows.astype(np.float32), whim, thought)


def fit(batches, whim, novice=None):
    pupil = player_with(np.random.default_rng(0).uniform(-0.1, 0.1, (ROWS, WIDTH)), whim)
    rows, spread = pupil.rows, np.zeros_like(pupil.rows)
    for batch in range(batches):
        slope = lessons(pupil, novice or pupil, novice is None, batch)
        spread += max(0.005, 1 / (batch + 1)) * (slope**2 - spread)
        rows += RATE * (1.01 - batch / batches) * (slope / (np.sqrt(spread) + 1) - DECAY * rows)
    rows[~spread.any(axis=1)] = 0  # These answers are never given.
    return pupil


def as_weights(rows):
    questions = iter(np.rint(UNIT * rows).astype(int).reshape(-1, ANSWERS, WIDTH).tolist())
    return {
        ask.__name__: [
            {answer: row for answer, row in enumerate(next(questions)) if any(row)}
            for _ in range(count)
        ]
        for ask, count in inputs.QUESTIONS.items()
    }


def check(rows):
    twin, rng = player_with(np.rint(UNIT * rows) / UNIT), Random(0)
    network = Network(as_weights(rows))
    for number in range(200):
        rules = Hearts(passing=number % 2 == 1, max_deals=1)
        judge, state = Judge(rules), rules.start(number)
        deal = dealt(0)
        deal[:4], deal[SEAT] = [*map(bits, state.hands)], state.player
        deal[PASSING_TO] = state.deal.passing_to
        while not state.is_over:
            actions = sorted(rules.legal_actions(state), key=lambda action: bits([action.card]))
            cards = [action.card for action in actions]
            trick = state.pile(TRICK) if isinstance(actions[0], Play) else None
            found = judge.worths(network, cards, state.hand, state.player, trick, state.deal.tricks)
            expected = A_POINT * twin.thought.worths[: think(deal, legal(deal), twin)]
            if legal(deal) != bits(cards) or not np.allclose(found, expected, atol=0.1):
                raise SystemExit(f"the library differs on {state.hand}: {found} and {expected}")
            action = rng.choice(actions)
            state = rules.apply(state, action)
            play(deal, bits([action.card]))
    print("The library agrees.")


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--batches", type=int, default=30_000)
    batches = parser.parse_args().batches
    novice = fit(batches // 6, NOVICES_WHIM)
    expert = fit(batches, WHIM, novice)
    weights = {"novice": as_weights(novice.rows), "expert": as_weights(expert.rows)}
    WEIGHTS.write_text(json.dumps(weights, separators=(",", ":")) + "\n", encoding="utf-8")
    check(expert.rows)


if __name__ == "__main__":
    main()
