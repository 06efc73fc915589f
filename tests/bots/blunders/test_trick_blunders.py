"""Blunders in the trick games."""

from tests.bots.blunders.asking import check, position, table

NO_PASS = {"options": {"passing": False}}
OMNIBUS = {"options": {"passing": False, "jack_of_diamonds": True}}
MOON = (
    "2C 3C 4C 5C 6C 2D 3D 4D 2S 3S 4S 2H KH | AC KC QC JC 10C AD KD QD AS KS QS QH AH |"
    "7C 8C 5D 6D 7D 8D 5S 6S 7S 3H 4H 5H 6H | 9C 9D 10D JD 8S 9S 10S JS 7H 8H 9H 10H JH"
)
ELEVEN_TRICKS = (
    "2C AC 7C 9C  KC 8C 7H 3C  QC 3H 8H 4C  JC 4H 9H 5C  10C 5H 10H 6C  AD 5D 9D 2D "
    "KD 6D 10D 3D  QD 7D JD 4D  AS 5S 8S 2S  KS 6S 9S 3S  QS 7S 10S 4S"
)

LAST_QUEEN = (
    "2C 3C 4C 5C 6C 7C 2D 3D 4D 5D 6D 2S AS | AH KH QH JH 10H 9H AC KC QC JC QS 3S 4S |"
    "8C 2H 3H 4H 5H 7D 8D 9D 10D 5S 6S 8S 9S | 9C 10C 6H 7H 8H JD QD KD AD 7S 10S JS KS"
)
EVERY_HEART = (
    "2C AC 8C 9C  KC 2H 10C 3C  AH 3H 6H 2D  KH 4H 7H 3D  QH 5H 8H 4D  JH 7D JD 5D "
    "10H 8D QD 6D  9H 9D KD 4C"
)


# fmt: off
@table(
    position("takes a few points to stop the moon", MOON, f"{ELEVEN_TRICKS} QH 6H JH", "KH",
        **NO_PASS),
    position("keeps the heart that can stop the moon",
        "2C 2D 3D 4D 5D 2S 3S 4S 5S 6S 7S 2H AH | AC KC QC JC 10C 9C 8C 7C AD AS KS QS KH |"
        "3C 6D 7D 8D 9D 8S 9S 3H 4H 5H 6H 7H 8H | 4C 5C 6C 10D JD QD KD 10S JS 9H 10H JH QH",
        "2C AC 3C 4C  KC 3H 5C 2D  QC 4H 6C 3D  JC 5H 9H 4D  10C 6H 10H 2S  9C 7H JH",
        "not AH", **NO_PASS),
    position("ducks under the queen even with the jack of diamonds about",
        "2C 4D QD | AC 10D | 3C 4C 5C 6C 7C 8C 9C 10C JC QC QS 2S 3S | KC 2D",
        "2C AC 3C KC  10D QS 2D", "not QD", **OMNIBUS),
    position("cashes the jack of diamonds", "2C 2D JD | AC 9D | 3C 5D | KC 3D",
        "2C AC 3C KC  9D 5D 3D", "JD", **OMNIBUS),
    position("gives the queen to the ace of spades", "2C | AC AS | 3C QS 2S | 4C",
        "2C AC 3C 4C  AS", "QS", **NO_PASS),
    position("throws the queen at the first chance",
        "2C 3D | AC KD | 3C 4C 5C 6C QS 2S 3S AH KH 5H 4H 3H 2H | 7C 4D",
        "2C AC 3C 7C  KD", "QS", **NO_PASS),
    position("does not win with its own queen", "2C QS JS | AC 3S | 3C 4S | 4C 5S",
        "2C AC 3C 4C  3S 4S 5S", "not QS", **NO_PASS),
    position("does not take the queen for a moon that any high heart would stop",
        "2C 3D 8S 4S | AC 3C AD 5D 6S | 4C 6D JS | KC QC 4D KD KH 2H 9H 6H 8H 5S QS KS AS",
        "2C AC 4C KC  6S JS", "not QS", **NO_PASS),
    position("does not put the king of spades in front of the queen",
        "2C | AC 5S | 3C 4C 5C 6C KS 9S 2D 3D 4D 5D 2H 3H 4H | 7C",
        "2C AC 3C 7C  5S", "9S", **NO_PASS),
    position("sheds the ace of spades last to a clean trick",
        "2C 3C 4C 5C AS 2S 2D 3D 4D 5D 2H 3H 4H | AC 5S | 6C 6S | 7C 7S",
        "2C AC 6C 7C  5S 6S 7S", "AS", **NO_PASS),
    position("leads no high spade while the queen is out",
        "2C | AC AS KS 3S 3C 4C 2D 3D 7D 9D 2H 5H 9H | 6C | 7C",
        "2C AC 6C 7C", "not AS KS", **NO_PASS),
    position("does not lead the queen with low spades out",
        "2C | AC QS 4S 3C 4C 5C 2D 3D 7D 9D 2H 5H 9H | 6C | 7C",
        "2C AC 6C 7C", "not QS", **NO_PASS),
    position("throws a bare ace of spades on the first trick",
        "2C | AS 2D 3D 4D 5D 6D 7D 2H 3H 4H 5H 6H 7H", "2C", "AS", **NO_PASS),
    position("does not end the match in defeat with the queen",
        "2C 3C 4C 5C 6C QS 2S 3S 4S 5S 6S AH 2H | AC KD | 7C 3D | 8C 4D",
        "2C AC 7C 8C  KD 3D 4D", "not QS", scores=[60, 90, 30, 70], **NO_PASS),
    position("takes the queen when she would complete the moon",
        LAST_QUEEN, f"{EVERY_HEART} QS 9S 7S",
        "AS", **NO_PASS),
    position("takes the queen to complete its own moon",
        "2C 3C 4C 5C 6C 7C 2D 3D 4D 5D 6D 2S QS | AH KH QH JH 10H 9H AC KC QC JC AS 3S 4S |"
        "8C 2H 3H 4H 5H 7D 8D 9D 10D 5S 6S 7S 8S | 9C 10C 6H 7H 8H JD QD KD AD 9S 10S JS KS",
        f"{EVERY_HEART}  3S 5S KS 2S  JS QS", "AS", **NO_PASS),
    position("is rid of its top club on the first trick",
        "2C | 3C 10C AD 2D 4D 7D 9D JD 6H JH 5S 9S QS", "2C", "10C", maxim=True, **NO_PASS),
    position("wins with its highest when it must win",
        "2C 7D 10D KD 3C 4C 5C 2H 3H 4H 2S 3S 4S | AC 2D | 6C 3D | 7C 4D",
        "2C AC 6C 7C  2D 3D 4D", "KD", maxim=True, **NO_PASS),
    position("throws from the top of a suit",
        "2C 3D | AC KD | 3C 4C 5C 8C JC KC 2S 3S 4S 5S 6S 2H 3H | 7C 4D",
        "2C AC 3C 7C  KD", "not 4C 5C 8C JC", maxim=True, **NO_PASS),
    position("passes a bare queen",
        "QS AH KH 2C 3C 4C 5C 6C 2D 3D 4D 5D 6D", "pass AH, pass KH", "pass QS"),
    position("passes no low spade with no hope of the moon",
        "2S 3S 4S 3H 5H 9H AC KC 8C KD QD 9D 7D", "", "not pass 2S/3S/4S"),
)
def test_hearts(row, level):
    check("hearts", row, level)


RIVAL_NIL = "bid 3, bid 3, bid 0, bid 3"


@table(
    position("leaves the trick to a rival's nil",
        "3H | 4H | 9H | 2H KH AH 2C 3C 4C 5C 2D 3D 4D 5D KS AS", f"{RIVAL_NIL}, 3H 4H 9H", "2H"),
    position("does not trump a rival's nil",
        "3H | 4H | 9H | 2C 3C 4C 5C 6C 2D 3D 4D 5D 2S 3S KS AS", f"{RIVAL_NIL}, 3H 4H 9H",
        "not 2S 3S KS AS"),
    position("stays under a rival's nil in second seat",
        "9H | 2H KH AH 2C 3C 4C 5C 2D 3D 4D 5D KS AS", "bid 0, bid 3, bid 4, bid 3, 9H", "2H"),
    position("does not cover for a rival's nil that plays last",
        "4H | 3H | 2H KH AH 2C 3C 4C 5C 2D 3D 4D QS KS AS", "bid 1, bid 5, bid 3, bid 0, 4H 3H",
        "2H"),
    position("covers its partner's nil",
        "3H | 9H | 4H | 2H JH AH 2C 3C 4C 5C 2D 3D 4D 5D KS AS",
        "bid 4, bid 0, bid 4, bid 3, 3H 9H 4H", "JH AH"),
    position("trumps to save its partner's nil",
        "3H | 9H | 4H | 2C 3C 4C 5C 6C 2D 3D 4D 5D 6D 3S KS AS",
        "bid 4, bid 0, bid 4, bid 3, 3H 9H 4H", "3S"),
    position("leads high ahead of its partner's nil",
        "AH KH 2H AC 3C 2C 4D 3D 2D AS KS 3S 2S", "bid 5, bid 3, bid 0, bid 3", "AH KH AC"),
    position("keeps its cover when the trick is lost",
        "AH | 3H | 4H | KH QH 2H 2C 3C 4C 5C 2D 3D 4D 5D KS AS",
        "bid 4, bid 0, bid 4, bid 3, AH 3H 4H", "2H"),
    position("sheds its highest loser for its own nil",
        "AH | KH 2H 3H 2C 3C 4C 5C 2D 3D 4D 5D 2S 3S", "bid 4, bid 0, bid 4, bid 3, AH", "KH"),
    position("does not trump with its own nil",
        "5H | 2C 3C 4C 5C KC 2D 3D 4D 5D 6D 7D 2S 3S", "bid 4, bid 0, bid 4, bid 3, 5H",
        "not 2S 3S"),
    position("does not trump its partner's ace",
        "AH | 4H | 2C 3C 4C 5C 6C 2D 3D 4D 5D 6D 2S 3S AS", "bid 4, bid 3, bid 2, bid 3, AH 4H",
        "not 2S 3S AS"),
    position("trumps low when last",
        "AH | 4H | 5H | 2C 3C 4C 5C 6C 2D 3D 4D 5D 6D 2S KS AS",
        "bid 3, bid 3, bid 3, bid 4, AH 4H 5H", "2S"),
    position("does not put its king under the ace",
        "AH | KH 2H 2C 3C 4C 5C 2D 3D 4D 5D 2S KS AS", "bid 3, bid 3, bid 3, bid 3, AH", "2H"),
    position("overtakes a partner whose nil has failed",
        "2H 2C 3C 4C 5C 2D 3D 4D 5D 6D 2S KS AS | 3H 4H | 9H AH | 5H 6H",
        "bid 3, bid 4, bid 0, bid 4, 2H 3H 9H 5H  AH 6H", "2S"),
    position("ducks the tenth bag once its contract is made",
        "AH KH 2H KC 3C 2D 3D 4D 5D 6D 7D 2S 3S | 3H 4H QH 9C | 5H 6H 7H 4C | 8H 9H 10H 5C",
        "bid 1, bid 2, bid 1, bid 2, AH 3H 5H 8H  KH 4H 6H 9H  2H QH 7H 10H  9C 4C 5C", "3C",
        scores=[209, 200, 209, 200]),
    position("bids no nil with the ace of spades", "2C 3C 4C 5C 2D 3D 4D 5D 2H 3H 4H 5H AS", "",
        "not bid 0"),
    position("bids its sure spades", "AS KS QS JS 10S 2C 3C 4C 2D 3D 4D 2H 3H", "", "bid 5/6"),
    position("bids nil with nothing", "2C 3C 4C 6C 2D 3D 5D 7D 2H 3H 4H 6H 2S", "", "bid 0"),
    position("risks no nil when a plain bid wins the match",
        "| | 2C 3C 5C 8C 3D 4D 6D 2H 4H 8H 2S 5S 8S", "bid 6, bid 2", "bid 1",
        scores=[480, 300, 480, 300], maxim=True),
)
def test_spades(row, level):
    check("spades", row, level)


ALL_PASS = "pass, pass, pass, pass"


@table(
    # The partner has taken up the ace, and both defenders fail to a trump.
    position("does not draw only its partner's trumps",
        "9S 9D 10D QC KC | JH JD QH AS 9C | 10S QS QD KD AC | 9H KS JS AD 10C",
        "pass, trump H, discard 10C, together, 9S AS 10S JS  JH QD 9H 9D", "9C", stock="AH"),
    position("does not trump its partner's ace", "AC | 9C | 10H QH 9S 10S 9D | KC",
        f"{ALL_PASS}, pass, trump H, together, AC 9C", "9S 10S 9D", stock="QS"),
    position("draws trumps before it cashes an ace", "JH JD KH AC 9S",
        f"{ALL_PASS}, trump H, together", "JH JD", stock="QS"),
    position("leads its bower to the partner who made trump", "JH 9C 10C 9D 10S",
        f"{ALL_PASS}, pass, pass, trump H, together", "JH", stock="QS", maxim=True),
    position("leads no trump against the makers", "9H KH AC 9D 10S",
        f"{ALL_PASS}, pass, trump H, together", "not 9H KH", stock="QS", maxim=True),
    position("trumps low when last", "AC | 9C | KC | JH 9H 9D 10D 10S",
        f"{ALL_PASS}, trump H, together, AC 9C KC", "9H", stock="QS"),
    position("orders up with both bowers and the ace", "JH JD AH 9C 10S", "", "trump H",
        stock="9H"),
    position("does not order the right bower to a rival", "9H 10H 9C 10S QD", "", "pass",
        stock="JH"),
    position("picks up the right bower to three trumps", "| | | AH KH 9H 9C 10S",
        "pass, pass, pass", "trump H", stock="JH"),
    position("names its best suit when stuck", "| | | JC AC 9C 9D 10H",
        f"{ALL_PASS}, pass, pass, pass",
        "trump C", stock="QH", options={"stick_the_dealer": True}),
    position("goes alone with five winners", "JH JD AH KH AC", f"{ALL_PASS}, trump H", "alone",
        stock="QS"),
    position("takes its partner along with three small trumps", "9H 10H QH AC 9S",
        f"{ALL_PASS}, trump H", "together", stock="QS"),
    position("discards to make a void", "| | | JH KH AC 9C 10S", "pass, pass, pass, trump H",
        "discard 10S", stock="9H"),
    position("does not discard the left bower", "| | | JD AH KH AC AS", "pass, pass, pass, trump H",
        "not discard JD", stock="9H"),
)
def test_euchre(row, level):
    check("euchre", row, level)


THREE_CARDS = {"stock": "2H", "deal_number": 7, "options": {"first_dealer": 0}}
TWO_CARDS = {"stock": "2H", "options": {"hand_size": 2}}


@table(
    position("leads its top trump when it needs every trick", "KH QH 4H",
        "bid 3, bid 0, bid 0, bid 1", "KH QH", **THREE_CARDS),
    position("counts the ace of trumps as a trick", "| | | AH 2C 3D", "bid 1, bid 1, bid 0",
        "not bid 0", **THREE_CARDS),
    position("bids two and not none with the ace of trumps", "| | | AH 2C", "bid 1, bid 0, bid 0",
        "bid 2", **TWO_CARDS),
    position("bids nothing with nothing", "2C 3D 4S", "", "bid 0", **THREE_CARDS),
    position("keeps the top trump for the one trick that it needs", "KC | 4C | 5C | AH 9D",
        "bid 0, bid 0, bid 0, bid 1, KC 4C 5C", "9D", **TWO_CARDS),
    position("ducks with its highest loser", "AC | KC 3C 4D", "bid 1, bid 0, bid 1, bid 0, AC",
        "KC",
        **THREE_CARDS),
    position("does not trump when it wants no trick", "AC | 3H KD 4D",
        "bid 1, bid 0, bid 1, bid 0, AC", "not 3H", **THREE_CARDS),
    position("takes the trick that it needs", "9C | 4C | 5C | KC 2C 3D",
        "bid 1, bid 1, bid 1, bid 1, 9C 4C 5C", "KC", **THREE_CARDS),
)
def test_oh_hell(row, level):
    check("oh_hell", row, level)


# Each hand gets three more cards from the stock, or the taker two and the turn-up.
@table(
    position("gives its ten to a partner who has the trick", "7C | AC | 8C | 10C 9C 7D 8D 7S",
        "pass, trump H, 7C AC 8C", "10C", stock="JH"),
    position("keeps its ten from a rival who has the trick", "AC | 7C | 8C | 10C 9C 7D 8D 7S",
        "trump H, AC 7C 8C", "not 10C", stock="JH"),
    position("takes a ten with its ace", "10C | 7C | 8C | AC 9C 7D 8D 7S",
        "trump H, 10C 7C 8C", "AC", stock="JH"),
    position("does not trump its partner's ace", "7C | AC | 8C | 7H 8H 7D 8D 7S",
        "pass, trump H, 7C AC 8C", "not 7H 8H", stock="JH 9C 10C JC QC KC 9H 10H QH 9D 8S 9S"),
    position("keeps the nine of trumps from the jack", "JH | 9H 7H 7D 8D 7S", "trump H, JH",
        "not 9H", stock="AH"),
    position("draws trumps from the top", "JH 9H AC 10C 7D", "trump H", "JH 9H AH",
        stock="AH 8S 7S"),
    position("leads no trump for the takers", "7H 10H AC 8D 7S", "pass, trump H", "not 7H 10H",
        stock="JH", maxim=True),
    position("does not lead a ten into the ace", "10C 7C 8D 7D 7S", "pass, trump H", "not 10C",
        stock="JH 8S 9S 9D"),
    position("takes with the jack and nine and an ace", "9H 7H AC 8D 7S", "", "trump H",
        stock="JH"),
    position("passes with nothing", "7C 8C 8D QD 7S", "", "pass", stock="7H"),
    position("names its long suit in the second round", "JS 9S AS AC 7D", ALL_PASS, "trump S",
        stock="7H"),
)
def test_belote(row, level):
    check("belote", row, level)


# Seat 0 takes and leads, and nobody has seen the chien.
SANS = "bid garde-sans, pass, pass, pass, pass"
NO_HEARTS = "1C 2C 3C 4C 5C 1D 2D 3D 4D 5D 1S 2S 3S 4S"
# It has no Excuse, which would guard the queen.
A_GARDE = "21T 20T 19T 18T 17T 16T 15T 14T 13T KH 2H 3H 4H KC 2C 3C QD 2S"
TOP_TRUMPS = " ".join(f"{rank}T" for rank in range(21, 5, -1))
SIXTEEN_TRICKS = (
    "21T 1C 1T 8C  20T 2C 2T 9C  19T 3C 3T 10C  18T 4C 4T JC  17T 5C 5T NC  16T 1D 5H QC "
    "15T 2D 6H KC  14T 3D 7H 6D  13T 4D 8H 7D  12T 5D 9H 8D  11T 1S 10H 9D  10T 2S JH 10D "
    "9T 3S NH JD  8T 4S 6C ND  7T QD 7C 5S  6T KD 1H 6S"
)
ECART = "bid garde, pass, pass, pass, bury 5H, bury 6H, bury 4C, bury 5C, bury 2S"


@table(
    position("brings the petit home when last",
        f"KH 21T | 2H 5T | 3H 6T | {NO_HEARTS} 1T 8T 9T 10T",
        f"{SANS}, KH 2H 3H", "1T"),
    position("gives the petit to its partner's 21", f"5T | 21T | 6T | {NO_HEARTS} 1T 8T 9T 10T",
        f"{SANS}, 5T 21T 6T", "1T"),
    position("keeps the petit from the taker's 21", f"21T | {NO_HEARTS} 1T 8T 9T 10T | 6T | 7T",
        f"{SANS}, 21T", "not 1T"),
    position("saves the petit with the Excuse", f"21T | {NO_HEARTS} 2H 3H 1T EX | 6T | 7T",
        f"{SANS}, 21T", "EX"),
    position("does not lead the petit", f"{NO_HEARTS} 1T 8T 9T 10T | 5T | 6T | 7T", SANS, "not 1T"),
    position("does not spend the 21 on a small trump",
        f"2H 20T | 3H 5T | 4H 6T | {NO_HEARTS} 21T 2T 9T 10T", f"{SANS}, 2H 3H 4H", "2T 9T 10T"),
    position("gives its queen to its partner's king",
        f"2H 21T | KH 5T | 3H 6T | {NO_HEARTS} QH 4H 8T 9T", f"{SANS}, 2H KH 3H", "QH",
        maxim=True),
    position("keeps its queen from the taker's king",
        f"KH 21T | {NO_HEARTS} QH 4H 8T 9T | 6T | 7T", f"{SANS}, KH", "4H"),
    position("takes with its king after a lead of the Excuse",
        f"EX 21T | QH 5T | 3H 6T | {NO_HEARTS} KH 4H 8T 9T",
        "pass, pass, pass, bid garde-sans, pass, EX QH 3H", "KH"),
    position("does not lead a queen into the king",
        "21T 20T 12T 9T 5T 3T QH 2H 3H 4H 5H 6H 2C 3C 2D 3D 2S 3S | 6T | 7T | 8T", SANS, "not QH"),
    position("plays the Excuse before the last trick",
        f"{TOP_TRUMPS} KH QH | {NO_HEARTS} KD QD EX 4H |"
        "1T 2T 3T 4T 5T 5H 6H 7H 8H 9H 10H JH NH 2H 3H 1H 6C 7C |"
        "8C 9C 10C JC NC QC KC 6D 7D 8D 9D 10D JD ND 5S 6S 7S 8S",
        f"{SANS}, {SIXTEEN_TRICKS} KH", "EX"),
    position("bids with three oudlers and long trumps",
        "21T 20T 19T 18T 12T 9T 5T 3T 1T EX KH QH 3H KC 3C 2D 3D 2S | 6T | 7T | 8T", "",
        "not pass"),
    position("passes with no oudler and two trumps", f"{NO_HEARTS} 2H QH 2T 3T | 1T 4T", "",
        "pass"),
    position("buries a bare queen, and so makes a void", f"{A_GARDE} | 1T 2T", ECART, "bury QD",
        stock="5H 6H 7H 4C 5C 6C"),
)
def test_french_tarot(row, level):
    check("french_tarot", row, level)
