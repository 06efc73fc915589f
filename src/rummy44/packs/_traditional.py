"""The packs that come with the library, besides the two that are built in."""

from rummy44._cards import Deck
from rummy44.packs._faces import RankFace, SpecialFace, SuitFace
from rummy44.packs._pack import Pack, of_built_in

PIQUET = of_built_in(card for card in Deck.standard() if not 2 <= card.rank <= 6)
"""The 32-card pack: the standard cards from the sevens up, with the aces."""

ITALIAN = Pack(
    suits=[
        SuitFace("coins", "D", colour="#9a6a00"),
        SuitFace("cups", "C", colour="#c62828"),
        SuitFace("swords", "S", colour="#1559b7"),
        SuitFace("batons", "B", colour="#187a3c"),
    ],
    ranks=[
        RankFace(1, "A", "ace"),
        *range(2, 8),
        RankFace(8, "J", "jack"),
        RankFace(9, "N", "knight"),
        RankFace(10, "K", "king"),
    ],
)
"""The Italian 40 cards, such as ``7D`` and ``NB``. D is for *denari*, the coins."""

TAROT = Pack(
    suits=[
        *(
            SuitFace(suit.value, suit.letter, sign=suit.sign, colour=suit.colour)
            for suit in PIQUET.suits
        ),
        SuitFace("trumps", "T", colour="#8437ad", ranks=range(1, 22)),
    ],
    ranks=[
        *range(1, 11),
        RankFace(11, "J", "jack"),
        RankFace(12, "N", "knight"),
        RankFace(13, "Q", "queen"),
        RankFace(14, "K", "king"),
    ],
    specials=[SpecialFace("excuse", "EX", sign="★", colour="#9a6a00")],
)
"""The French tarot's 78 cards, such as ``1H``, ``NS``, the trump ``21T`` and the Excuse, ``EX``."""
