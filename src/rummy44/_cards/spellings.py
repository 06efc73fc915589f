"""The ways in which people and other programs write a card."""

from collections.abc import Iterator

from rummy44._cards.card import JOKER, Card, Suit

_LIKE_SIGNS = {"♣": "♧☘🍀", "♦": "♢◆◇🔶💎", "♥": "♡❤", "♠": "♤"}
_FRENCH_INITIALS = {"jack": "V", "knight": "C", "queen": "D", "king": "R"}
_UNICODE_SUITS = {"♠": 0x1F0A0, "♥": 0x1F0B0, "♦": 0x1F0C0, "♣": 0x1F0D0}
_UNICODE_COURTS = {"jack": 11, "knight": 12, "queen": 13, "king": 14}
_UNICODE_FOOL = 0x1F0E0


def suit_marks(suit: Suit) -> list[str]:
    """The suit's letter, and then its other marks."""
    # One printed list of the 44-card pack calls the second suit U.
    others = "U" if suit is Suit.B else suit.sign + _LIKE_SIGNS.get(suit.sign, "")
    return [suit.letter.upper(), *others]


def ranks_and_marks(card: Card) -> Iterator[tuple[str, str]]:
    """Each rank and suit that make this card, in upper case."""
    if card.is_special:
        return
    numerals = [
        card.numeral.upper(),
        *{"10": "T0", "A": "1" * (card.rank == 1)}.get(card.numeral, ""),
    ]
    letter, *signs = suit_marks(card.suit)
    for numeral in numerals if letter else numerals[:1]:
        yield from ((numeral, mark) for mark in (letter, *signs))
    # Where suits have signs, a French initial before C would have us guess cœur or carreau.
    if initial := _FRENCH_INITIALS.get(card.rank_name):
        yield from ((initial, mark) for mark in signs or [letter] if mark)


def whole_names(card: Card) -> Iterator[str]:
    """What stands for the card in one piece, such as its Unicode character."""
    if card is JOKER:
        yield from ("JK", "JOKER", "X1", "X2", "\U0001f0bf", "\U0001f0cf", "\U0001f0df")
    elif card.is_special:
        yield from (str(card).upper(), card.suit.upper())
    if card.suit.sign in _UNICODE_SUITS and (
        card.rank_name in _UNICODE_COURTS or 0 < card.rank < 11
    ):
        yield chr(_UNICODE_SUITS[card.suit.sign] + _UNICODE_COURTS.get(card.rank_name, card.rank))
    elif card.suit == "excuse" or (card.suit == "trumps" and 0 < card.rank <= 21):
        yield chr(_UNICODE_FOOL + card.rank)
