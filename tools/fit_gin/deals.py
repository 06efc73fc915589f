"""Deals between the networks and an opponent, and the lessons that they give."""

import numpy as np
from numba import njit

from rummy44.games._gin_rummy.strategy import SPECULATION
from tools.fit_gin import opponent
from tools.fit_gin.hands import CARDS, deadwood, has, points_for_knock, size
from tools.fit_gin.inputs import (
    AT_CARD,
    AT_HAND,
    FATAL,
    HELD,
    NO_CARD,
    OFFERED,
    WANTED,
    describe_card,
    describe_hand,
    moment_of,
    open_pairs,
)
from tools.fit_gin.network import WIDEST, think

ITSELF = -1.0  # In place of a plain player's patience.
LONGEST_DEAL = 60  # Turns.
CARDS_STUDIED = 0.06  # The share of them that become lessons. All would be too much alike.
TRACE = 0.4  # How far a hand is judged by what came later, rather than by the next hand's worth.
FOR_A_WIN, PER_POINT = 0.85, 0.0015  # What a deal is worth, so that points count as well.
# Roughly what a knock is worth to its maker, and a point less of deadwood at even chances.
A_KNOCK, A_POINT = 0.92, 0.014
A_TAKE = 0.25  # The share of our chances that goes with a discard that the opponent takes.


@njit
def places_of(hand, pile, known, thrown):
    gone = theirs = 0
    for card in pile:
        gone |= 1 << card
    for card in thrown:
        theirs |= 1 << card
    return hand, gone & ~theirs, known, gone & theirs


@njit(fastmath=True)
def look(network, places, moment):
    """The cards that are hidden, every card's odds, and each one's chance to be drawn."""
    row, work = np.empty(AT_CARD[-1], np.float32), np.empty((3, WIDEST), np.float32)
    hand, ours, known, theirs = places
    odds, drawn, hidden = np.zeros((64, 4)), np.zeros(64), 0
    for card in CARDS:
        if not has(ours | known | theirs, card):
            describe_card(row, card, places, moment)
            think(network, row, work)
            odds[card] = work[2, :4]
            if has(hand, card):
                odds[card, HELD] = odds[card, OFFERED] = 0
            else:
                hidden |= 1 << card
    held = odds[:, HELD]
    doubt = held * (1 - held)
    held += doubt * min(0.9, max(-0.9, (10 - size(known) - held.sum()) / (doubt.sum() + 1e-6)))
    for card in CARDS:
        drawn[card] = has(hidden, card) * (1 - held[card])
    return hidden, odds, drawn / drawn.sum()


@njit(fastmath=True)
def weigh(network, hand, longer, limit, moment, outlook):
    """Each card of the hand that `longer` might throw, its inputs, and its worth.

    If `longer` has a card from the pile, drawing is weighed too, as `NO_CARD`.
    """
    points = deadwood(longer, False)
    if longer != hand:
        is_paired = open_pairs(size((longer ^ hand) - 1), 0, hand)[1] > 0
        points = min(points, deadwood(hand, False) + (SPECULATION if is_paired else -1))
    cards = [c for c in CARDS if has(hand, c) and deadwood(longer ^ 1 << c, False) <= points]
    if longer != hand:
        cards.append(NO_CARD)
    rows, worths = np.empty((len(cards), AT_HAND[-1]), np.float32), np.empty(len(cards))
    work = np.empty((3, WIDEST), np.float32)
    for at, card in enumerate(cards):
        kept = hand if card == NO_CARD else longer ^ 1 << card
        describe_hand(rows[at], kept, card, limit, moment, *outlook)
        think(network, rows[at], work)
        worths[at] = work[2, 0]
    return cards, rows, worths


@njit
def knocking(hand, allowed, limit):
    """The hand after its best knock, or 0."""
    best, least = 0, limit + 1
    for card in CARDS if deadwood(hand, True) <= limit else CARDS[:0]:
        if has(allowed, card) and deadwood(hand ^ 1 << card, False) < least:
            best, least = hand ^ 1 << card, deadwood(hand ^ 1 << card, False)
    return best


@njit
def study(theirs, limit, places, moment, lessons, studied):
    """Note a few cards with the truth about them. Whether each is thrown next is known later."""
    for card in CARDS:
        if not has(places[1] | places[2] | places[3], card) and np.random.random() < CARDS_STUDIED:
            row, truth = np.empty(AT_CARD[-1], np.float32), np.zeros(4, np.float32)
            describe_card(row, card, places, moment)
            truth[HELD] = has(theirs, card)
            truth[WANTED] = not truth[HELD] and opponent.takes(theirs, card, limit)
            truth[FATAL] = not truth[HELD] and deadwood(theirs | 1 << card, True) <= limit
            lessons.append((row, truth))
            studied.append((card, truth))


@njit
def luck_of_the_draw(hand, stock, limit, worth, is_ours):
    """What the top card is worth beyond the average one, roughly.

    Its mean is exactly 0, so a lesson without it is as true, and far less noisy.
    """
    gains, points = np.empty(len(stock)), deadwood(hand, False)
    for at, card in enumerate(stock):
        left = deadwood(hand | 1 << card, True)
        if left <= limit:
            gains[at] = (A_KNOCK if is_ours else 1 - A_KNOCK) - worth
        else:
            gains[at] = is_ours * 4 * worth * (1 - worth) * A_POINT * (points - left)
    return gains[-1] - gains.mean()


@njit
def luck_of_the_discard(card, theirs, limit, worth, odds):
    """Likewise, whether the opponent can use it. Its mean is 0 as far as the odds are right."""
    if card == NO_CARD:
        return 0.0
    fatal = (deadwood(theirs | 1 << card, True) <= limit) - odds[card, FATAL]
    wanted = opponent.takes(theirs, card, limit) - odds[card, WANTED]
    return fatal * (1 - A_KNOCK - worth) - (wanted - fatal) * A_TAKE * worth


@njit
def deal(networks, limit, patience, slips, about_cards, about_hands):
    """Seat 0's points in one deal. It adds (inputs, right answers) to the two lists of lessons."""
    stock = list(np.random.permutation(CARDS))
    hands, taken = np.zeros(2, np.int64), np.zeros(2, np.int64)
    for dealt in range(20):
        hands[dealt % 2] |= 1 << stock.pop()
    pile, seat, turns, passes, points = [stock.pop()], np.random.randint(2), 0, 0, 0
    studied, moves = [(0, np.zeros(4, np.float32))][:0], [(np.zeros(0, np.float32), 0.0, False)][:0]
    discards, lucks = [pile[:0], pile[:0]], [0.0][:0]
    while len(stock) > 2 and turns < LONGEST_DEAL and not points:
        theirs, known, hand = hands[1 - seat], taken[1 - seat], hands[seat]
        moment = moment_of(pile, known, discards[1 - seat], turns)
        # `longer` has the top of the pile while that is being weighed. Later it is the hand.
        longer, thrown = hand | 1 << pile[-1], NO_CARD
        if turns == passes == 2:
            hand = longer = hand | 1 << stock.pop()
        while thrown == NO_CARD:
            shown = knocking(longer, hand, limit)
            if shown:
                points = points_for_knock(shown, theirs) * (1 - 2 * seat)
                break
            if seat and patience != ITSELF:
                if longer == hand or opponent.takes(hand, pile[-1], limit):
                    thrown = opponent.discard(longer, patience)
            else:
                places = places_of(hand, pile, known, discards[1 - seat])
                outlook = look(networks[0], places, moment)
                cards, rows, worths = weigh(networks[1], hand, longer, limit, moment, outlook)
                has_slipped = not seat and np.random.random() < slips
                choice = np.random.randint(len(cards)) if has_slipped else worths.argmax()
                thrown = cards[choice]
                if not seat:
                    study(theirs, limit, places, moment, about_cards, studied)
                    moves.append((rows[choice], worths.max(), has_slipped))
                    lucks.append(
                        luck_of_the_discard(thrown, theirs, limit, moves[-1][1], outlook[1])
                    )
            if thrown == NO_CARD:
                if turns == passes < 2:
                    break
                if moves:
                    lucks[-1] += luck_of_the_draw(hand, stock, limit, moves[-1][1], not seat)
                hand = longer = hand | 1 << stock.pop()
        if thrown != NO_CARD:
            if longer != hand:
                taken[seat] |= 1 << pile.pop()
            hands[seat], taken[seat] = longer ^ 1 << thrown, taken[seat] & ~(1 << thrown)
            pile.append(thrown)
            discards[seat].append(thrown)
            while seat and studied:
                card, truth = studied.pop()
                truth[OFFERED] = card == thrown
        turns, passes, seat = turns + 1, passes + (thrown == NO_CARD), 1 - seat
    worth = min(1, max(0, 0.5 + FOR_A_WIN * ((points > 0) - 0.5) + PER_POINT * points))
    for row, best, has_slipped in moves[::-1]:
        worth -= lucks.pop()
        about_hands.append((row, np.full(1, worth, np.float32)))
        worth = best if has_slipped else TRACE * worth + (1 - TRACE) * best
    return points


@njit
def play(networks, seed, deals, slips, variety):
    """Our points in each deal, and the lessons for each network.

    `slips` is the share of our moves that are made at random. `variety` is that of the deals
    against better players than the plainest: mostly the networks themselves.
    """
    np.random.seed(seed)
    about_cards = [(np.zeros(0, np.float32), np.zeros(0, np.float32))][:0]
    about_hands, points = about_cards.copy(), np.empty(deals)
    for number in range(deals):
        limit = np.random.randint(10) if np.random.random() < variety / 2 else 10
        patience = 0.0
        if np.random.random() < variety:
            patience = ITSELF if np.random.random() < 0.8 else 8 * np.random.random()
        points[number] = deal(networks, limit, patience, slips, about_cards, about_hands)
    return points, (_stacked(about_cards), _stacked(about_hands))


@njit
def _stacked(lessons):
    inputs = np.empty((len(lessons), len(lessons[0][0])), np.float32)
    answers = np.empty((len(lessons), len(lessons[0][1])), np.float32)
    for at, (row, truth) in enumerate(lessons):
        inputs[at], answers[at] = row, truth
    return inputs, answers
