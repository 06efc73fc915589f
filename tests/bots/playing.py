"""Ways to put a question to a bot."""

from random import Random

import rummy44


def view_after(rules, *actions, **arrangement):
    """The view of the seat to play, after these actions on arranged cards."""
    state = rules.start(seed=0, **arrangement)
    for action in actions:
        state = rules.apply(state, action)
    return rules.view(state, state.to_play)


def answers(bot, view, tries=4):
    """All that the bot says, over several generators."""
    return {str(bot.choose(view, Random(seed))) for seed in range(tries)}


def positions(rules, bot, seed=0, most=10_000):
    """The states of the first deal, with the bot in every seat."""
    state, rng = rules.start(seed), Random(seed)
    for _ in range(most):
        if state.results:
            return
        yield state
        state = rules.apply(state, bot.choose(rules.view(state, state.to_play), rng))


def against(rules, bot, other, matches):
    """The report of one bot against a table of the other."""
    bots = [bot, *[other] * (rules.players - 1)]
    return rummy44.simulate(rules, bots, matches=matches, seed="tests")
