import pytest

from rummy44.games import Number
from tests.games.playing import awards, deal, news, shuffled, text, zone


def stacks(players, *tops, **options):
    """A deal in which the first seats' stacks start with these cards, top first."""
    rules = Number(players=players, **options)
    tops = [top.split() for top in tops]
    spare = [str(card) for card in rules.deck if not any(str(card) in top for top in tops)]
    hands = []
    for seat, top in enumerate(tops):
        under = [spare.pop() for _ in range(len(range(seat, 44, players)) - len(top))]
        hands.append(" ".join(reversed(top + under)))
    return deal(rules, *hands)


def flip(state, times=1):
    for _ in range(times):
        state = state.rules.apply(state, "flip")
    return state


def test_the_last_card_dealt_to_a_stack_is_its_top():
    rules = Number()
    assert zone(flip(rules.start(7), 2), "centre") == text(shuffled(rules.deck, "7:0:0")[40:42])


def test_nobody_sees_a_stack_not_even_its_owner():
    state = flip(Number().start(0))
    view = state.rules.view(state, 0)
    assert (text(view.hand), view.zones["hand 0"].size) == ("", 10)
    assert view.zones["centre"].is_visible


def test_only_the_rank_of_the_piles_first_card_captures():
    state = flip(stacks(4, "5A", "9A", "9B", "6A"), 4)
    assert (zone(state, "centre"), state.to_play) == ("5A 9A 9B 6A", 0)


def test_ruling_that_a_captured_pile_goes_under_the_stack_first_card_first():
    state = flip(stacks(4, "5A", "9A", "5B"), 2)
    assert news(state, "flip") == ["number.capture: Seat 2 captures the pile."]
    state = flip(state)
    assert zone(state, "hand 2").endswith(" 5A 9A 5B")
    assert (len(state.hands[2]), zone(state, "centre"), state.to_play) == (13, "", 3)


def by_the_rules(stacks):
    """The deal on plain lists: who made each flip, the scores, and why it ended."""
    stacks, pile, flips, seat, final_piles = [list(stack) for stack in stacks], [], [], 0, 0
    while True:
        if not pile and sum(map(bool, stacks)) == 2:
            final_piles += 1
        flips.append(seat)
        pile.append(stacks[seat].pop(0))
        if len(pile) > 1 and pile[-1].rank == pile[0].rank:
            stacks[seat] += pile
            pile = []
        if sum(map(bool, stacks)) == 1:
            return flips, tuple(map(len, stacks)), "one player left"
        if final_piles == 5 and not pile:
            return flips, tuple(map(len, stacks)), "five piles"
        seat = (seat + 1) % len(stacks)
        while not stacks[seat]:
            seat = (seat + 1) % len(stacks)


def test_ruling_that_a_last_card_that_captures_keeps_its_owner_in():
    # Seats 3 to 10 each hold a whole rank, and the 1A is first matched by seat 0's last card.
    others = [" ".join(f"{rank}{suit}" for suit in "ABCD") for rank in range(4, 12)]
    state = flip(stacks(11, "1A 2A 2B 1B", "2C 2D 3A 1C", "3B 3C 3D 1D", *others), 34)
    assert [len(stack) for stack in state.hands] == [34] + [1] * 10

    # Seat 2 captures with its last card too, and the others go out.
    state = flip(state, 10)
    assert [len(stack) for stack in state.hands] == [34, 0, 2] + [0] * 8
    assert (state.to_play, flip(state).to_play) == (0, 2)


def test_ruling_that_the_deal_ends_when_one_player_has_cards_and_each_card_scores_1():
    others = [" ".join(f"{rank}{suit}" for suit in "ABCD") for rank in range(5, 12)]
    first = "1A 2A 2B 1B", "2C 2D 3A 3B", "3C 4A 4B 1C", "3D 4C 4D 1D"
    state = flip(stacks(11, *first, *others), 43)
    assert not state.is_over
    assert awards(flip(state)) == [(0, 34, "points.cards_in_hand: 34 cards in hand")]


def test_ruling_that_a_two_player_game_is_five_piles_long():
    state = flip(stacks(2, "1A 2A 3A 4A 5A", "1B 2B 3B 4B 5B"), 9)
    assert not state.is_over
    state = flip(state)
    assert (state.scores, state.winners) == ((17, 27), (1,))


def test_ruling_that_a_pile_counts_if_exactly_two_had_cards_before_its_first_flip():
    endings = set()
    for players, seed in [(players, seed) for players in (2, 3, 5) for seed in range(6)]:
        state = Number(players=players).start(seed)
        flips, scores, why = by_the_rules(state.zones[f"hand {s}"] for s in range(players))
        for seat in flips:
            state = state.rules.apply(state, "flip", seat=seat)
        assert (state.is_over, state.scores) == (True, scores)
        endings.add((players > 2, why))
    assert {(True, "five piles"), (True, "one player left")} <= endings


@pytest.mark.parametrize(("flips", "is_over"), [(2, False), (3, True)])
def test_the_turn_limit_counts_flips(flips, is_over):
    assert flip(stacks(4, "5A", "9A", "5B", turn_limit=3), flips).is_over == is_over
