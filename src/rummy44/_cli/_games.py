"""`rummy44 games`: the games and their options."""

from argparse import Namespace

from rummy44._cli._loading import game_class
from rummy44._cli._terminal import BOLD, DIM, Terminal
from rummy44._cli._voice import Voice, language_from
from rummy44._messages import Message, as_message
from rummy44._records._values import write_option
from rummy44.engine._options import Option, options_of
from rummy44.engine._rules import Rules
from rummy44.games import GAMES
from rummy44.languages._extraction import first_paragraph


def run(arguments: Namespace, terminal: Terminal) -> None:
    voice = Voice(language_from(arguments.lang))
    for game in GAMES if arguments.game is None else [game_class(arguments.game)]:
        terminal.gap()
        terminal.write(f"{game.name}  ({voice.title(game.name)}, {_players(game, voice)})", BOLD)
        if summary := summary_of(game, voice):
            terminal.wrap(summary, lead="  ")
        if arguments.game is None:
            own = [name for name in options_of(game) if name not in options_of(Rules)]
            names = Message("cli.options", "Options: {names}", names=", ".join(["players", *own]))
            terminal.wrap(voice.say(names), DIM, lead="  ")
        else:
            terminal.gap()
            terminal.rows(option_rows(game, voice))
    if arguments.game is None:
        terminal.gap()
        more = Message("cli.more_options", "'rummy44 games GAME' lists all of a game's options")
        terminal.wrap(voice.sentence(more))


def introduce(rules: Rules, terminal: Terminal, voice: Voice) -> None:
    terminal.use_pack(rules.deck)
    title = voice.title(rules.name)
    heading = Message("cli.title", "{game}, for {count} players", game=title, count=rules.players)
    terminal.write(voice.say(heading), BOLD)
    aim = [summary_of(type(rules), voice)]
    if target := rules._setup.target:
        aim.append(
            voice.sentence(
                Message("cli.target", "the match ends at {target:point|points}", target=target)
            )
        )
    if rules.lowest_wins:
        aim.append(voice.sentence(Message("cli.lowest_wins", "the lowest score wins")))
    terminal.wrap(" ".join(filter(None, aim)), hang=0)


def summary_of(game: type[Rules], voice: Voice) -> str:
    """The first paragraph of the game's docstring."""
    return voice.say(as_message(first_paragraph(game.__doc__)))


def option_rows(game: type[Rules], voice: Voice) -> list[tuple[str, str]]:
    return [
        (f"{name}={write_option(game, name, option.default)}", _allowed(game, option, voice))
        for name, option in options_of(game).items()
    ]


def _allowed(game: type[Rules], option: Option, voice: Voice) -> str:
    if option.name == "players":
        return _players(game, voice)
    kinds = {int: Message("cli.number", "a whole number"), str: Message("cli.text", "text")}
    values = [write_option(game, option.name, value) for value in option.values]
    return voice.listing([*(voice.say(kinds[kind]) for kind in option.kinds), *values], "or")


def _players(game: type[Rules], voice: Voice) -> str:
    counts = sorted(game.player_counts)
    if len(counts) > 2 and counts[-1] - counts[0] == len(counts) - 1:
        return voice.say(
            Message(
                "cli.player_range", "{least} to {most} players", least=counts[0], most=counts[-1]
            )
        )
    return voice.say(Message("cli.player_counts", "{counts:or} players", counts=counts))
