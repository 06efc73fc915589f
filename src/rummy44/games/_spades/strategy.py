"""Bid the honours and the long spades. Make the contract, mind the nils, and then avoid bags."""

from random import Random

from rummy44 import Action, Card, CardSet, Suit, View
from rummy44.actions import Bid, Play
from rummy44.bots.tactics import Prospects, best_of, play_tricks
from rummy44.families import TRICK
from rummy44.games._spades.rules import PACK, GoBlindNil, LookFirst, SpadesDeal
from rummy44.tricks import Ranking, card_order

ORDER = card_order(Ranking(), Suit.SPADES)
DESPERATE = 300  # So far behind, a blind nil is worth its poor odds.


def choose(view: View[SpadesDeal], rng: Random) -> Action | None:
    deal, me, partner = view.deal, view.player, (view.player + 2) % 4
    if view.phase == "blind":
        is_desperate = max(view.scores) - view.scores[me] >= DESPERATE
        is_last_chance = max(view.scores) >= view.rules.options["target"] - 70
        return GoBlindNil() if is_desperate and is_last_chance and not deal.blind else LookFirst()
    if view.phase == "bid":
        if me in deal.blind or (deal.bids[partner] != 0 and _suits_nil(view.hand)):
            return Bid(0)
        return Bid(max(1, min(round(_tricks_in(view.hand)), 13 - deal.side_bid(me))))
    plays = [action for action in view.legal_actions if isinstance(action, Play)]
    if deal.bids[me] == 0 and not deal.tricks_won(me):
        return _duck(view, plays, rng)
    if deal.bids[partner] == 0 and not deal.tricks_won(partner) and _needs_cover(view):
        trick = tuple(view.zone(TRICK).cards)
        return best_of(plays, lambda play: _height(play, trick) + 20 * _wins(play, trick), rng)
    ours, theirs = (deal.side_bid(s) - deal.tricks_won(s, s + 2) for s in (me % 2, 1 - me % 2))
    may_set_them = 0 <= len(view.hand) - theirs <= 1 and theirs > 0
    if ours > 0 or may_set_them:
        return play_tricks(view, rng)
    return play_tricks(view, rng, stakes=(-1, -0.6))


def _heights(hand: CardSet, suit: Suit) -> list[int]:
    return sorted(map(ORDER.strength, hand.of_suit(suit)))


def _tricks_in(hand: CardSet) -> float:
    spades = _heights(hand, Suit.SPADES)
    honours = sum(height + len(spades) > 14 for height in spades if height > 11)
    tricks, ruffs = float(min(len(spades), honours + max(0, len(spades) - 3))), 0.0
    spare = len(spades) - tricks
    for suit in PACK.suits[:-1]:
        side = _heights(hand, suit)
        tricks += (14 in side) + 0.7 * (13 in side and 1 < len(side) < 6)
        tricks += 0.3 * (12 in side and 2 < len(side) < 5)
        ruffs += max(0, 2 - len(side)) + 0.3 * (len(side) < 3)
    return tricks + 0.7 * min(spare, ruffs)


def _suits_nil(hand: CardSet) -> bool:
    spades = _heights(hand, Suit.SPADES)
    lowest = (zip(_heights(hand, suit), (6, 9, 11), strict=False) for suit in PACK.suits)
    can_duck = all(height <= most for suit in lowest for height, most in suit)
    return can_duck and len(spades) < 4 and max(spades, default=0) < 11


def _wins(play: Play, trick: tuple[Card, ...]) -> bool:
    return ORDER.winner((*trick, play.card)) == len(trick)


def _height(play: Play, trick: tuple[Card, ...]) -> int:
    """A winner is best high, unless it is a ruff, and a loser is best low."""
    is_ruff = bool(trick) and play.card.suit != trick[0].suit
    return ORDER.strength(play.card) * (1 if _wins(play, trick) and not is_ruff else -1)


def _needs_cover(view: View[SpadesDeal]) -> bool:
    trick = tuple(view.zone(TRICK).cards)
    return len(trick) < 2 or ORDER.winner(trick) == len(trick) - 2


def _duck(view: View[SpadesDeal], plays: list[Play], rng: Random) -> Play:
    trick, prospects = tuple(view.zone(TRICK).cards), Prospects(view, Suit.SPADES)

    def danger(play: Play) -> float:
        return prospects.later(play.card) + ORDER.strength(play.card) / 1000

    if losers := [play for play in plays if not _wins(play, trick)]:
        return best_of(losers, danger, rng)
    return best_of(plays, lambda play: -danger(play), rng)
