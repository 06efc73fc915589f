"""The accelerator gives the same answers as the Python, and nothing can crash it."""

import gc
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from random import Random

import attrs
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from rummy44 import CardSet, Deck, State
from rummy44.actions import Play
from rummy44.bots import play_out
from rummy44.games import Cribbage, Doolittle, Hearts, Rummy44, Sachem
from rummy44.melds import least_deadwood
from tests.core.accelerator import twin_play

pytestmark = pytest.mark.skipif(not find_spec("rummy44._speedups"), reason="it was not compiled")
ROOT = Path(__file__).parents[3]


def printed(pure, *arguments):
    setting = os.environ | {"RUMMY44_PURE": pure}
    command = [sys.executable, *arguments]
    return subprocess.run(
        command, env=setting, cwd=ROOT, capture_output=True, text=True, check=True
    ).stdout


@pytest.mark.slow
def test_the_environment_turns_it_off_and_the_version_says_so():
    assert "pure Python" in printed("1", "-m", "rummy44", "--version")
    assert "accelerated" in printed("", "-m", "rummy44", "--version")


@pytest.mark.slow
def test_a_second_import_of_the_package_gives_the_same_answers():
    program = """
import sys
from unittest import mock

def played():
    import rummy44
    rules = rummy44.game("hearts", max_deals=1)
    state = rules.start(1)
    assert all(card in state.hand for card in state.hand)
    while not state.is_over:
        state = rules.apply(state, rules.legal_actions(state)[-1])
    return state.scores

for _ in range(3):
    with mock.patch.dict(sys.modules):
        print(played())
"""
    assert printed("", "-c", program) == printed("1", "-c", program)


@pytest.mark.slow
@pytest.mark.parametrize("changed", ["_core/cards/cardset.py", "_twins/cards.pxi", None])
def test_it_runs_only_beside_the_source_that_it_was_built_from(tmp_path, changed):
    copy = shutil.copytree(ROOT / "src" / "rummy44", tmp_path / "rummy44")
    if changed:
        (copy / changed).write_bytes((copy / changed).read_bytes() + b"# newer\n")
    command, setting = (
        [sys.executable, "-m", "rummy44", "--version"],
        os.environ | {"RUMMY44_PURE": ""},
    )
    run = subprocess.run(command, env=setting, cwd=tmp_path, capture_output=True, text=True)
    assert ("pure Python" if changed else "accelerated") in run.stdout
    assert ("install the package again" in run.stderr) == bool(changed)


@pytest.mark.slow
@settings(max_examples=1, phases=[Phase.generate])  # One seed plays every game and subclass.
@given(st.integers(0, 2**32))
def test_both_give_the_same_answers(seed):
    pure, quick = (printed(way, "-m", twin_play.__name__, str(seed)).splitlines() for way in "10")
    assert len(pure) > 5000
    assert (
        next((pair for pair in zip(pure, quick, strict=True) if pair[0] != pair[1]), None) is None
    )


@pytest.mark.parametrize("game", [Sachem, Rummy44])
@pytest.mark.parametrize("name", [name for name in State.__slots__ if name != "is_over"])
def test_a_hook_that_wrecks_its_table_gets_an_error_at_worst(game, name):
    survived = 0
    for wreck in None, -9, 2**80, "x", [], [None] * 99, (0.5,) * 20, "delete":

        def perform(self, table, action, wreck=wreck):
            if wreck == "delete":
                delattr(table, name)
            else:
                setattr(table, name, wreck)
            game.perform(self, table, action)

        rules = attrs.frozen(kw_only=True)(type("Wrecker", (game,), {"perform": perform}))()
        state = rules.start(1)
        with suppress(Exception):
            for _ in range(6):
                state = rules.apply(state, rules.legal_actions(state)[0])
        with suppress(Exception):
            play_out(rules.start(1), Random(1), max_actions=6)
        survived += game().start(1) == game().start(1)
    assert survived == 8


def work(seed):
    rng = Random(seed)
    hand = rng.sample(list(Deck.standard()), 11)
    ends = [play_out(rules.start(seed), rng, max_actions=80) for rules in TABLES]
    state = TABLES[seed % len(TABLES)].start(seed)
    for _ in range(20):
        state = state.rules.apply(state, rng.choice(state.rules.legal_actions(state)))
    with suppress(ValueError):
        state.rules.apply(state, "play 12A")
    return least_deadwood(hand, discard=True), [dict(end.zones) for end in (*ends, state)]


TABLES = Doolittle(), Sachem(players=3), Rummy44(), Doolittle(players=5)


def test_a_changed_tuple_hashes_as_an_equal_one_does():
    hearts, cribbage = Hearts(), Cribbage()
    state = hearts.start(1)
    window = hearts.apply(state, hearts.legal_actions(state)[0])._match.window
    scores = play_out(cribbage.start(1), Random(1)).scores
    for changed in window, window.made, scores:
        assert hash(changed) == hash((*changed,))


@pytest.mark.slow
def test_it_does_not_leak():
    def blocks_after(rounds):
        for seed in [*range(20)] * rounds:
            work(seed)
        gc.collect()
        return sys.getallocatedblocks(), sys.getrefcount(State), sys.getrefcount(TABLES[0].deck[0])

    before, after = blocks_after(2), blocks_after(20)
    assert after[0] - before[0] < 200
    assert after[1:] == before[1:]


@pytest.mark.slow
def test_threads_get_the_same_answers():
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(8) as pool:
            together = list(pool.map(work, range(200)))
    finally:
        sys.setswitchinterval(interval)
    assert together == list(map(work, range(200)))


@given(st.sets(st.sampled_from([*Deck.standard(jokers=2), *Deck.rummy44()])), st.integers(1, 3))
def test_every_bit_of_a_set_is_read(cards, copies):
    held = CardSet([*cards] * copies)
    assert len(held) == copies * len(cards)
    assert [play.card for play in Play.each(held)] == sorted(cards)
