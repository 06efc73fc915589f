import json
import re
import socket
import subprocess
import sys
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from threading import Thread
from urllib.parse import urlsplit

import pytest
import web_table

from rummy44 import Record
from rummy44.games import GAMES, Foozle

HANDS = {0: "7A 8A 9A 10A 11A", 1: "1A 2B 3B 4B 5B"}


@contextmanager
def serving(record, file):
    with web_table.Table(record, file) as table:
        thread = Thread(target=table.serve_forever, args=(0.01,))
        thread.start()
        try:
            yield table
        finally:
            table.shutdown()
            thread.join()


@contextmanager
def running(*arguments):
    """The example as a person starts it. It is killed, with no chance to tidy up."""
    command = [sys.executable, web_table.__file__, *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield [process.stdout.readline().split()[-1] for _ in range(3)]
        finally:
            process.kill()


@pytest.fixture
def table(tmp_path):
    with serving(Record(Foozle(players=2), "a secret", hands=HANDS), tmp_path / "t.txt") as table:
        yield table


def ask(link, move=None):
    address = urlsplit(link)
    connection = HTTPConnection(address.netloc, timeout=30)
    target = f"{address.path}?{address.query}".rstrip("?")
    connection.request("GET" if move is None else "POST", target, move)
    with connection.getresponse() as reply:
        return reply.status, reply.read().decode()


def test_a_deal_is_played_in_the_browser_across_a_restart(browser, tmp_path):
    from playwright.sync_api import Expect

    expect = Expect()
    expect.set_options(timeout=60_000)  # A busy machine is slow, not wrong.
    file = tmp_path / "table.txt"
    Record(Foozle(players=2, target=3), 0, hands=HANDS).save(file)
    watcher, first, second = pages = [browser.new_page() for _ in range(3)]
    errors = []

    def click(page, move):
        page.get_by_role("button", name=move, exact=True).click()

    def type_in(page, move):
        page.get_by_label("Type a move").fill(move)
        click(page, "Send")

    def table_of(page):
        return page.locator("#picture").get_attribute("alt")

    with running(file, "--port", 0) as links:
        for page, link in zip(pages, links, strict=True):
            page.on("pageerror", lambda error: errors.append(error))
            page.goto(link)
        expect(first.get_by_role("status")).to_have_text("Your turn.")
        expect(second.get_by_role("status")).to_have_text("Waiting for seat 0.")
        assert "hand 0: 7A 8A 9A 10A 11A; hand 1: 5 cards" in table_of(first)
        assert "hand 0: 5 cards; hand 1: 1A 2B 3B 4B 5B" in table_of(second)
        expect(first.locator("#picture")).not_to_have_js_property("naturalWidth", 0)

        type_in(second, "bid 1")
        expect(second.get_by_role("alert")).to_contain_text("it is seat 0's turn")
        type_in(first, "<b>bid</b> 3")
        expect(first.get_by_role("alert")).to_contain_text("<b>bid</b>")
        assert first.locator("b").count() == 0
        type_in(first, "BID 3")
        click(second, "pass")
        click(first, "play 7A")
        expect(second.locator("#moves button")).to_have_text(["play 1A"])
        type_in(second, "play 2B")
        expect(second.get_by_role("alert")).to_contain_text("you must follow suit A")

    expect(second.get_by_role("status")).to_contain_text("The table is closed")
    with running(file, "--port", urlsplit(links[0]).port) as again:
        assert again == links
        expect(second.get_by_role("status")).to_have_text("Your turn.")
        click(second, "play 1A")
        for lead, answer in ("8A", "2B"), ("9A", "3B"), ("10A", "4B"), ("11A", "5B"):
            click(first, f"play {lead}")
            click(second, f"play {answer}")
        for page in pages:
            expect(page.get_by_role("status")).to_contain_text("0 wins the match")
        expect(watcher.locator("#log")).to_contain_text("0 bids 3")
        expect(watcher.get_by_label("Type a move")).to_be_hidden()
    assert Record.load(file).state.scores == (3, 0)
    assert not errors


def test_a_page_is_sent_no_hidden_card_and_no_seed(table):
    for seat, link in table.links().items():
        _, news = ask(link + "news")
        told = json.loads(news)
        words = json.dumps([told["view"], told["events"]])
        assert set(re.findall(r"\b\d+[A-D]\b", words)) == set(HANDS.get(seat, "").split())
        assert "a secret" not in news + ask(link)[1]
    other = Record(Foozle(players=2), "another", hands={0: HANDS[0]})
    assert web_table.news(other, 0) == web_table.news(table.record, 0)


@pytest.mark.parametrize("game", GAMES)
def test_any_game_is_played_from_its_news_alone(game, tmp_path):
    with serving(Record(game(), 0), tmp_path / "table.json") as table:
        links = table.links()
        seat = json.loads(ask(links[None] + "news")[1])["view"]["to_play"]
        for _ in range(3):
            move = json.loads(ask(links[seat] + "news")[1])["view"]["legal_actions"][0]["text"]
            assert ask(links[seat] + "move", move) == (204, "")
            seat = table.record.state.to_play
    assert len(Record.load(tmp_path / "table.json").actions) == 3


@pytest.mark.parametrize(
    ("seat", "move", "status", "reason"),
    [
        (0, "bid 9", 409, "foozle.bid_range"),
        (1, "bid 1", 409, "turn.not_yours"),
        (0, "bod 1", 400, "did you mean 'bid'"),
        (0, "", 400, "not an action"),
        (0, b"\xff", 400, "not an action"),
        (0, "x" * 1001, 400, "one short line"),
        (None, "bid 1", 403, "only a seat's own link"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_refused_move_says_why_and_changes_nothing(table, seat, move, status, reason):
    answer = ask(table.links()[seat] + "move", move)
    assert (answer[0], reason in answer[1]) == (status, True)
    assert table.record.actions == ()


def test_a_seat_is_reached_only_by_its_own_link(table):
    assert table.server_address[0] == "127.0.0.1"
    assert ask(table.links()[0].replace("/0-", "/1-") + "news")[0] == 404


def test_there_is_no_news_until_somebody_moves(table):
    link = table.links()[0]
    assert ask(link + "news?moves=0") == (204, "")
    ask(link + "move", "pass")
    assert json.loads(ask(link + "news?moves=0")[1])["moves"] == 1


def test_a_move_that_cannot_be_saved_is_not_made(table):
    table.file.mkdir()
    status, answer = ask(table.links()[0] + "move", "pass")
    assert (status, "could not be saved" in answer, table.record.actions) == (500, True, ())


def test_a_new_file_starts_a_match_that_is_then_resumed(tmp_path):
    record = web_table.open_record(tmp_path / "t.txt", "Foozle", 3)
    assert record.rules == Foozle(players=3)
    assert web_table.open_record(tmp_path / "t.txt", "Foozle", 3) == record


@pytest.mark.parametrize(
    ("saved", "arguments", "complaint"),
    [
        (None, ["--game", "fozle"], "did you mean 'foozle'"),
        ("game: foozle\nseed: 1\n", ["--game", "sachem"], "holds foozle for 4"),
        ("game: foozle\nseed: 1\n", ["--players", "3"], "holds foozle for 4"),
        ("game: foozle\nseed: 1\nbid 9\n", [], "line 3"),
        ("game: foozle\nseed: 1\n", ["--port", "BUSY"], "in use"),
    ],
)
def test_a_bad_start_is_one_line_and_leaves_the_file(
    saved, arguments, complaint, tmp_path, monkeypatch, capsys
):
    file = Path(tmp_path, "t.txt")
    if saved:
        file.write_text(saved)
    with socket.create_server(("127.0.0.1", 0)) as busy:
        arguments = [a.replace("BUSY", str(busy.getsockname()[1])) for a in arguments]
        monkeypatch.setattr(sys, "argv", ["web_table.py", str(file), *arguments])
        with pytest.raises(SystemExit, match="1"):
            web_table.main()
    (line,) = capsys.readouterr().err.splitlines()
    assert complaint in line
    assert (file.read_text() if file.exists() else None) == saved
