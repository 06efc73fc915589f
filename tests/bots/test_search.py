from itertools import count
from random import Random
from typing import ClassVar

import attrs
import pytest

from rummy44 import Action, Rules, Rummy44Error, game
from rummy44.bots import RandomBot, SearchBot
from rummy44.bots._playouts import Budget, Playouts
from rummy44.engine import Points, Secret
from tests.bots.playing import against, answers, view_after


@attrs.frozen
class Pick(Action):
    verb: ClassVar = "pick"
    number: int


@attrs.frozen
class Picks:
    made: tuple[int, ...] = ()


@attrs.frozen(kw_only=True)
class Ladder(Rules[Picks]):
    """The first to pick scores the number picked."""

    actions: ClassVar = (Pick,)
    width: int = 8
    length: int = 1

    def choices(self, state):
        return map(Pick, range(self.width))

    def perform(self, table, action):
        table.deal = Picks((*table.deal.made, action.number))
        table.pass_turn()
        if table.turns == self.length:
            table.end_deal()

    def score(self, state):
        yield Points(0, state.deal.made[0], "the pick")


@attrs.frozen(kw_only=True)
class Trap(Ladder):
    """Picking 0 wins against five replies out of six and loses to the sixth. The others draw."""

    width: int = 6
    length: int = 2

    def score(self, state):
        first, reply = state.deal.made
        if first == 0:
            yield Points(int(reply == 5), 1, "winning")


@attrs.frozen(kw_only=True)
class Penalties(Ladder):
    lowest_wins: ClassVar = True


@attrs.frozen(kw_only=True)
class Limited(Ladder):
    turn_limit: int = 10**6


@attrs.frozen(kw_only=True)
class PaidAtTheEnd(Ladder):
    def score(self, state):
        assert state.ending, "a game without a turn limit need not score an unfinished deal"
        return super().score(state)


@attrs.frozen(kw_only=True)
class Guessing(Ladder):
    """Seat 0 hides a number, and seat 1 scores for naming it."""

    width: int = 3
    length: int = 2

    def perform(self, table, action):
        super().perform(table, action)
        if table.turns == 1:
            table.deal = Picks((Secret(action.number, seat=0, among=range(3)),))

    def score(self, state):
        hidden, guess = state.deal.made
        yield Points(1, int(hidden.value == guess), "guessing")


@pytest.fixture
def playouts(monkeypatch):
    """The first action, the world and the luck of each playout."""
    made, run = [], Playouts.run

    def noting(self, world, action, node, luck):
        made.append((action, world, luck))
        return run(self, world, action, node, luck)

    monkeypatch.setattr(Playouts, "run", noting)
    return made


def ranked(rules, bot):
    return [action.number for action in bot.rank(view_after(rules), Random(0))]


def test_it_ranks_every_action_of_a_game_that_it_has_never_seen():
    assert ranked(Ladder(), SearchBot(40)) == [7, 6, 5, 4, 3, 2, 1, 0]


def test_it_knows_when_points_are_penalties():
    assert ranked(Penalties(), SearchBot(40)) == [0, 1, 2, 3, 4, 5, 6, 7]


def test_the_tree_finds_the_reply_that_random_play_mostly_misses():
    view = view_after(Trap())
    assert "pick 0" in answers(SearchBot(30), view)
    assert "pick 0" not in answers(SearchBot(600), view)


def test_it_searches_only_to_the_end_of_the_deal(monkeypatch):
    rules, deals = game("doolittle", deals=100), set()
    apply = type(rules).apply

    def noting(self, state, action):
        deals.add(state.deal_number)
        return apply(self, state, action)

    view = view_after(rules)
    monkeypatch.setattr(type(rules), "apply", noting)
    SearchBot(60).choose(view, Random(0))
    assert deals == {0}


def test_a_long_deal_is_scored_as_it_stands_only_if_the_game_has_a_turn_limit():
    assert ranked(Limited(length=10**5), SearchBot(40))[0] == 7
    assert ranked(Limited(length=3), SearchBot(40))[0] == 7
    assert ranked(PaidAtTheEnd(length=100), SearchBot(16))[0] == 7


def test_a_deal_that_never_ends_does_not_hang_it():
    assert sorted(ranked(PaidAtTheEnd(length=0, width=2), SearchBot(2))) == [0, 1]


def test_it_cannot_read_a_secret():
    guesses = [answers(SearchBot(12), view_after(Guessing(), f"pick {n}"), 12) for n in range(3)]
    assert guesses == [{"pick 0", "pick 1", "pick 2"}] * 3


def test_it_takes_a_win_in_the_middle_of_a_deal():
    rules = game("moosehead", target=2)
    view = view_after(rules, "play 9A", hands={0: "9A", 1: "1B 2B 3B 6B 8B"})
    assert answers(SearchBot(50), view) == {"play 6B"}


def test_it_goes_out_in_a_rummy():
    rules = game("rummy44", hand_size=3)
    view = view_after(rules, "take", hands={0: "9A 10A 1B"}, stock="11A")
    assert answers(SearchBot(60), view, 2) == {"meld 9A 10A 11A"}


def test_the_same_cards_come_later_whether_a_rummy_player_draws_or_takes():
    view = view_after(game("rummy44"))
    playouts = Playouts(view, Random(0), Budget(10))
    playouts.last_turn = 2  # The other player's hand is seen after their turn.
    for _ in range(10):
        drawn, taken = (outcome.end for outcome in playouts.compare(view.legal_actions))
        if drawn.size("stock") == taken.size("stock") - 1:  # The other drew both times.
            assert drawn.pile("stock") == taken.pile("stock")[:-1]
            return
    pytest.fail("the other player never drew both times")


def test_it_beats_random_players():
    report = against(game("despised_nines", deals=1), SearchBot(20), RandomBot(), 32)
    assert report.mean_scores[0] < min(report.mean_scores[1:])


@pytest.mark.parametrize("iterations", [1, 3, 8, 11, 50])
def test_it_keeps_to_its_iterations_and_still_ranks_everything(playouts, iterations):
    order = ranked(Ladder(), SearchBot(iterations))
    assert len(playouts) == iterations
    assert sorted(order) == list(range(8))
    assert order[0] == max(action.number for action, _, _ in playouts)


def test_rival_actions_meet_the_same_cards_and_luck(playouts):
    SearchBot(12).rank(view_after(game("doolittle")), Random(0))
    first_round = playouts[:6]
    assert len({action for action, _, _ in first_round}) == 6
    assert len({(world, luck) for _, world, luck in first_round}) == 1
    assert playouts[6][1] != playouts[0][1]


@pytest.mark.parametrize(
    ("bot", "least", "most"),
    [
        (SearchBot(seconds=100), 50, 100),
        (SearchBot(7, seconds=100), 7, 7),
        (SearchBot(10**6, seconds=0.5), 0, 0),
    ],
)
def test_it_stops_at_the_first_budget_to_run_out(playouts, monkeypatch, bot, least, most):
    monkeypatch.setattr("rummy44.bots._playouts.perf_counter", count().__next__)
    assert len(ranked(Ladder(), bot)) == 8
    assert least <= len(playouts) <= most


def test_a_forced_move_needs_no_search(playouts):
    assert answers(SearchBot(), view_after(game("number"))) == {"flip"}
    assert not playouts


@pytest.mark.parametrize("iterations", [0, -1, 1.5, True, "9"])
def test_bad_iterations_are_refused(iterations):
    with pytest.raises(Rummy44Error, match="iterations must be a whole number"):
        SearchBot(iterations)


@pytest.mark.parametrize("seconds", [0, -1, float("nan"), float("inf"), True, "1"])
def test_bad_seconds_are_refused(seconds):
    with pytest.raises(Rummy44Error, match="seconds must be a finite number above 0"):
        SearchBot(seconds=seconds)


def test_the_repr_states_the_budget():
    assert repr(SearchBot()) == "SearchBot(iterations=500)"
    assert repr(SearchBot(seconds=0.2)) == "SearchBot(seconds=0.2)"
