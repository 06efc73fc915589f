"""The list of invariants. A failure is reported under its function's name."""

from rummy44.testing import _bookkeeping, _legality, _onlookers, _secrecy
from rummy44.testing._steps import Invariant

# Checked at every step.
CHEAP: tuple[Invariant, ...] = (
    _bookkeeping.cards_are_conserved,
    _legality.an_unfinished_match_has_an_action,
    _bookkeeping.points_add_up,
    _bookkeeping.a_step_is_repeatable,
)

# Each comes after those whose failure would break it too, so the first to fail is the cause.
COSTLY: tuple[Invariant, ...] = (
    _legality.listed_actions_read_back,
    _legality.apply_leaves_its_input_unchanged,
    _onlookers.events_tell_every_move,
    _onlookers.what_seats_remember_is_true,
    _onlookers.samples_give_the_same_view,
    _legality.only_listed_actions_are_accepted,
    _secrecy.hidden_cards_stay_hidden,
    _bookkeeping.states_and_views_pickle,
    _onlookers.what_is_sent_is_plain_and_has_no_seed,
)
