"""Mind the moon, the queen and the jack, and otherwise play the card that is judged best."""

from collections.abc import Sequence
from random import Random

from rummy44 import Action, Card, CardSet, Message, Suit, View
from rummy44.actions import Play
from rummy44.bots.tactics import Prospects, because
from rummy44.families import TRICK, WON
from rummy44.games._hearts.judgement import (
    A_THREAT,
    ABOVE,
    BELOW,
    HEIGHT,
    HIGH_SPADES,
    LOW_SPADES,
    ORDER,
    Judge,
    highest,
    is_beaten,
    moon_stopper,
    surest_winner,
    top_heart,
    wins,
    worth_a_thought,
)
from rummy44.games._hearts.network import fitted
from rummy44.games._hearts.rules import JACK, PENALTIES, QUEEN, Hearts, HeartsDeal, PassCard

NEARLY_SHOT = 10  # Penalty cards.
HIGH = 9  # A card that is higher than this is likely to take a trick.
GUARDS = 4  # With so many lower spades, a high one can wait for a safe trick.
SHORT = 2  # Cards in a suit.

SHEDS = Message("hearts.why.sheds", "it is the card most likely to win you points later")
VOIDS = Message("hearts.why.voids", "it helps to empty a suit, so that you can throw penalty cards")
GIVES_QUEEN = Message("hearts.why.gives_queen", "it gives the queen of spades to somebody else")
FLUSHES = Message("hearts.why.flushes", "a low spade is safe for you, and may force out the queen")
TAKES_JACK = Message(
    "hearts.why.takes_jack", "it plays for the jack of diamonds, and its 10 points"
)
SAFE_LEAD = Message("hearts.why.safe_lead", "it is the lead least likely to bring you points")
DUCKS = Message("hearts.why.ducks", "it is the best card to lose without taking the trick")
CLEAN = Message("hearts.why.clean", "the trick should cost nothing, so a high card can go")
CHEAP = Message("hearts.why.cheap", "to take this trick should cost less than to keep the card")
UNAVOIDABLE = Message(
    "hearts.why.unavoidable", "you have no card below the trick, and this one does least harm"
)
STOPS_MOON = Message(
    "hearts.why.stops_moon", "{seat:seat} has every point so far, and may shoot the moon"
)
PLAYS_ON = Message(
    "hearts.why.plays_on", "giving {seat:seat} the queen would end the match while you are behind"
)
SHOOTS = Message("hearts.why.shoots", "nobody else has a point, and you may shoot the moon")


def choose(view: View[HeartsDeal, Hearts], rng: Random) -> Action | None:
    cards = [action.card for action in view.legal_actions if isinstance(action, Play | PassCard)]
    if view.phase == "pass":
        card = _best(view, _to_pass(view, _without_the_jack(view, cards)), None)
        return because(PassCard(card), SHEDS if HEIGHT[card] > HIGH else VOIDS)
    trick = tuple(view.zone(TRICK).cards)
    won = [view.known(WON[seat]) for seat in range(view.rules.players)]
    if winner := _for_the_moon(view, won, cards, trick):
        return because(Play(winner), SHOOTS)
    shooter = _shooter(won)
    if shooter is not None and (stop := _against_the_moon(view, shooter, cards, trick)):
        return because(Play(stop), STOPS_MOON.with_details(seat=shooter))
    if reason := _why_keep_the_queen(view, won, cards, trick):
        cards.remove(QUEEN)
    elif QUEEN in cards and _queen_is_out(view) and _loses(view, QUEEN, trick):
        return because(Play(QUEEN), GIVES_QUEEN)
    if winner := _for_the_jack(view, cards, trick):
        return because(Play(winner), TAKES_JACK)
    sound = _without_the_jack(view, [c for c in cards if not _is_rash(view, c, trick)] or cards)
    card = _best(view, _from_the_top(view, won, sound, trick), trick)
    return because(Play(card), reason or _why(view, card, cards, trick))


def _without_the_jack(view: View[HeartsDeal], cards: list[Card]) -> list[Card]:
    is_prize = view.rules.options["jack_of_diamonds"]
    return [card for card in cards if not (is_prize and card == JACK)] or cards


def _to_pass(view: View[HeartsDeal], cards: list[Card]) -> list[Card]:
    """High spades go first, unless they are well guarded. The low ones are what ducks the queen."""
    if not view.rules.options["queen_of_spades"]:
        return cards
    bare = [card for card in cards if card in HIGH_SPADES and len(view.hand & LOW_SPADES) < GUARDS]
    return bare or [card for card in cards if card not in LOW_SPADES] or cards


def _from_the_top(
    view: View[HeartsDeal], won: Sequence[CardSet], cards: list[Card], trick: tuple[Card, ...]
) -> list[Card]:
    """Of cards that do the same in this trick the highest goes, unless a moon may need it."""
    takers = _takers(won)
    if not trick or takers == [view.player]:
        return cards
    if cards[0].suit is trick[0].suit:
        top = max(cards, key=HEIGHT.__getitem__)
        if not view.deal.tricks and not view.rules.options["penalties_on_first_trick"]:
            return [top]
        is_last = len(trick) + 1 == view.rules.players
        return [card for card in cards if card == top or not (is_last and wins(card, trick))]
    held = CardSet(cards)
    if QUEEN in view.unseen and _queen_is_out(view) and len(view.hand & LOW_SPADES) < SHORT:
        held = held & HIGH_SPADES or held
    # The top heart may be kept to stop a moon.
    return [
        card
        for card in held
        if len(held & ABOVE[card]) <= (card.suit is Suit.HEARTS and len(takers) < 2)
    ]


def _best(
    view: View[HeartsDeal, Hearts], cards: list[Card], trick: tuple[Card, ...] | None
) -> Card:
    thought, judge = worth_a_thought(cards, trick), Judge(view.rules)
    worths = judge.worths(
        fitted("expert"), thought, view.hand, view.player, trick, view.deal.tricks
    )
    return thought[worths.index(max(worths))]


def _why(view: View[HeartsDeal], card: Card, cards: list[Card], trick: tuple[Card, ...]) -> Message:
    is_short = len(view.hand.of_suit(card.suit)) <= SHORT
    if not trick:
        if card in LOW_SPADES and _queen_is_out(view) and not view.hand & HIGH_SPADES:
            return FLUSHES
        if HEIGHT[card] > HIGH and not view.unseen & ABOVE[card]:
            return CHEAP
        return VOIDS if is_short and view.unseen & BELOW[card] else SAFE_LEAD
    if card.suit is not trick[0].suit:
        return VOIDS if is_short and HEIGHT[card] <= HIGH else SHEDS
    if not wins(card, trick):
        return DUCKS
    is_sure = len(trick) + 1 == view.rules.players or not view.deal.tricks
    if is_sure and not PENALTIES & (*trick, card):
        return CLEAN
    return UNAVOIDABLE if all(wins(each, trick) for each in cards) else CHEAP


def _is_rash(view: View[HeartsDeal], card: Card, trick: tuple[Card, ...]) -> bool:
    """Whether it might win the queen, who is in the trick or is a spade that may yet follow."""
    if not view.rules.options["queen_of_spades"] or not wins(card, trick):
        return False
    may_follow = QUEEN in view.unseen and len(trick) + 1 < view.rules.players
    return QUEEN in (*trick, card) or (card in HIGH_SPADES and may_follow)


def _loses(view: View[HeartsDeal], card: Card, trick: tuple[Card, ...]) -> bool:
    """Whether it is sure to. A lead is, if all that is left of its suit is higher."""
    if trick:
        return not wins(card, trick)
    return bool(view.unseen & ABOVE[card]) and not view.unseen & BELOW[card]


def _takers(won: Sequence[CardSet]) -> list[int]:
    return [seat for seat, cards in enumerate(won) if cards & PENALTIES]


def _shooter(won: Sequence[CardSet]) -> int | None:
    """The seat that has all the penalty cards so far, if they are enough to look like a plan."""
    seats = _takers(won)
    return seats[0] if len(seats) == 1 and len(won[seats[0]] & PENALTIES) >= A_THREAT else None


def _why_keep_the_queen(
    view: View[HeartsDeal], won: Sequence[CardSet], cards: list[Card], trick: tuple[Card, ...]
) -> Message | None:
    """She is held back from a moon that is nearly shot, or if she would end a match in defeat."""
    if QUEEN not in cards or len(cards) == 1 or not _queen_is_out(view) or wins(QUEEN, trick):
        return None
    seat = view.rules.seats_from(view.player)[ORDER.winner(trick) - len(trick)]
    if _shooter(won) == seat and len((won[seat] | trick) & PENALTIES) >= NEARLY_SHOT:
        return STOPS_MOON.with_details(seat=seat)
    totals = [score + len(won[each] & PENALTIES) for each, score in enumerate(view.scores)]
    totals[seat] += 13 + len(PENALTIES & trick)
    is_lost = totals[seat] >= view.rules.options["target"] and totals[view.player] > min(totals)
    return PLAYS_ON.with_details(seat=seat) if is_lost else None


def _for_the_moon(
    view: View[HeartsDeal], won: Sequence[CardSet], cards: list[Card], trick: tuple[Card, ...]
) -> Card | None:
    """Play for it with nothing but winners or, once well on the way, with one harmless loser."""
    penalties = PENALTIES if view.rules.options["queen_of_spades"] else PENALTIES - [QUEEN]
    if any(cards & penalties for seat, cards in enumerate(won) if seat != view.player):
        return None
    winners = sorted((card for card in cards if wins(card, trick)), key=HEIGHT.__getitem__)
    if not winners or not view.deal.tricks:
        return None
    to_come = penalties - won[view.player] - trick
    if not to_come - winners[-1:] and (to_come or penalties & trick):
        return winners[-1]  # This trick completes it.
    unseen = view.unseen
    losers = CardSet([card for card in view.hand if unseen & ABOVE[card]])
    to_spare = len(won[view.player] & penalties) >= A_THREAT and not losers & penalties
    if not to_come or len(losers) > to_spare:
        return None
    return next((card for card in winners if card not in losers), None)


def _against_the_moon(
    view: View[HeartsDeal, Hearts], shooter: int, cards: list[Card], trick: tuple[Card, ...]
) -> Card | None:
    """Take a heart, or give one to a third player, and until then keep the hearts that might."""
    if shooter == view.player:
        return None
    if not trick:
        hearts = sorted((card for card in cards if card.suit is Suit.HEARTS), key=ORDER.strength)
        return next((card for card in hearts if Prospects(view, None).led(card) == 1), None)
    follows, best = cards[0].suit is trick[0].suit, top_heart(cards)
    if is_beaten((view.player - shooter) % view.rules.players, trick):
        return None if follows or QUEEN in cards or PENALTIES & trick else best
    if follows and view.known(WON[shooter]) | trick >= PENALTIES:  # The last chance, at any price.
        return highest(card for card in cards if wins(card, trick))
    if follows:
        return moon_stopper(cards, trick)
    spare = [card for card in cards if card not in (best, QUEEN)]
    return _best(view, _without_the_jack(view, spare), trick) if spare else None


def _for_the_jack(
    view: View[HeartsDeal], cards: list[Card], trick: tuple[Card, ...]
) -> Card | None:
    """Cash it when it is sure to win, and play high for it when it is in the trick."""
    options = view.rules.options
    if not options["jack_of_diamonds"] or (options["queen_of_spades"] and QUEEN in trick):
        return None
    if JACK in cards and wins(JACK, trick) and Prospects(view, None).now(JACK) == 1:
        return JACK
    return surest_winner(cards, trick) if JACK in trick else None


def _queen_is_out(view: View[HeartsDeal]) -> bool:
    is_out = QUEEN in view.hand or QUEEN in view.unseen
    return is_out and bool(view.rules.options["queen_of_spades"])
