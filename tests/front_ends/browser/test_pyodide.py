"""The static site, with the npm package as its copy of Pyodide."""

import shutil
from http.server import SimpleHTTPRequestHandler
from pathlib import Path

import pytest
from sphinx.cmd.build import build_main

import rummy44
from rummy44._front_ends.cli.main import main
from rummy44.web import write_site
from tests.front_ends.browser.player import MODULES, PHONE, expect, hosting

EXAMPLES = Path(__file__).parents[3] / "examples"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("host")
    games = ["doolittle", f"{EXAMPLES}/stairs.py"]
    copy = str(MODULES / "pyodide")
    assert main(["site", *games, "--out", f"{folder}/class 4", "--pyodide", copy]) == 0
    shutil.copytree(folder / "class 4", folder / "broken", ignore=lambda *_: ["pyodide.asm.wasm"])
    with hosting(folder) as address:
        yield f"{address}class%204/"


def test_a_link_deals_as_python_does_and_a_bad_one_loses_nothing(site, visit):
    player = visit(f"{site}?game=doolittle&set.players=3&seed=monday", size=PHONE)
    page = player.page
    expect(page.get_by_role("progressbar")).to_be_visible()
    rules = rummy44.game("doolittle", players=3)
    assert player.hand() == [*map(str, rules.view(rules.start(seed="monday"), 0).hand)]
    player.menu("Share these cards")
    assert page.get_by_label("Link").input_value() == page.url + "&bots=medium&lang=en"
    player.button("Close").click()
    page.context.set_offline(True)
    while player.waiting() == "move":
        player.touch("#hand .marked")
    expect(page.locator("#result")).to_contain_text("Trick 6")
    page.context.set_offline(False)

    player.menu("New match")
    page.locator("#game-stairs").click()
    expect(page.get_by_label("Players")).to_have_value("3")
    expect(page.locator("[name='set.hand_size']")).to_have_count(0)
    player.button("Deal the cards").click()
    expect(page.locator("#title")).to_have_text("Stairs")
    player.waiting()
    player.touch("#hand .marked")
    player.touch(".pile .marked")
    hand = player.hand()
    page.goto(f"{site}?game=dolittle&lang=fr")
    expect(page.get_by_role("alertdialog")).to_contain_text("vouliez-vous dire 'doolittle'")
    player.button("Fermer").click()
    assert (player.hand(), len(hand)) == (hand, 7)
    expect(page.locator("#title")).to_have_text("L'Escalier")

    page.evaluate("localStorage[`rummy44:${location.pathname}`] = 'game: nonsense'")
    page.reload()
    with page.expect_download() as download:
        player.button("L'enregistrer dans un fichier").click()  # The language has lasted.
    assert download.value.path().read_text() == "game: nonsense"


def play_a_card(player):
    """And give the hand that is left."""
    player.waiting()
    player.touch("#hand .marked")
    return player.hand()


def deal_again(player, command):
    player.menu(command)
    if command == "New match":
        player.page.locator("#game-doolittle").click()
        player.button("Deal the cards").click()
    expect(player.page.locator("dialog")).to_have_count(0)
    expect(player.page.locator("#hand button")).to_have_count(6)


def kept_hands(player):
    """Opens each of the player's matches from the menu."""
    hands, rows = [], player.page.locator("#matches .pair > :first-child")
    player.menu("Your matches")
    for number in range(rows.count()):
        rows.nth(number).click()
        expect(rows).to_have_count(0)
        hands.append(player.hand())
        player.menu("Your matches")
    player.button("Close").click()
    return hands


@pytest.mark.slow
def test_no_link_and_no_new_match_replaces_a_kept_one(site, visit):
    player = visit(f"{site}?fbclid=abc&page=2")
    page = player.page
    page.locator("#game-doolittle").click()
    player.button("Deal the cards").click()
    plain = play_a_card(player)
    page.goto(f"{site}?game=doolittle&seed=monday&fbclid=1")
    linked = play_a_card(player)
    page.goto(f"{site}?seed=monday&game=doolittle&fbclid=2")
    assert player.hand() == linked
    deal_again(player, "Play these cards again")
    deal_again(player, "New match")
    newest = play_a_card(player)
    page.reload()
    assert player.hand() == newest
    page.goto(f"{site}?utm_source=mail")
    assert player.hand() == plain
    hands = kept_hands(player)
    assert (len(hands), plain in hands, linked in hands, newest in hands) == (4, True, True, True)
    player.menu("Your matches")
    player.button("Delete").first.click()
    page.get_by_role("alertdialog").get_by_role("button", name="Delete").click()
    expect(page.locator("#matches .pair")).to_have_count(3)


@pytest.mark.slow
def test_an_older_tab_does_not_overwrite_a_newer_one(site, visit):
    player = visit(f"{site}?game=doolittle&seed=monday")
    older, newer = player.page, player.page.context.new_page()
    player.waiting()
    player.page = newer
    newer.goto(older.url)
    play_a_card(player)
    ahead = play_a_card(player)
    player.page = older
    behind = play_a_card(player)
    assert kept_hands(player) == [behind, ahead]
    player.page = newer
    newer.reload()
    assert player.hand() == ahead


@pytest.mark.slow
def test_a_match_that_the_browser_will_not_store_is_held_and_not_left_unasked(site, visit):
    player = visit(f"{site}?game=doolittle&seed=monday")
    page = player.page
    player.waiting()
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full'); }; }")
    page.locator("#hand .marked").first.click()
    expect(page.get_by_role("alertdialog")).to_contain_text("will not keep the match")
    player.button("Close").click()
    hand = player.hand()
    player.menu("Play these cards again")
    player.button("Close").click()
    player.menu("Your matches")
    page.locator("#matches .pair > :first-child").nth(1).click()
    player.button("Close").click()
    expect(page.locator("#hand button")).to_have_count(5)
    assert player.hand() == hand
    with page.expect_event("dialog") as asked:
        page.close(run_before_unload=True)
    asked.value.dismiss()  # Chromium may crash if its context closes with the question open.
    assert asked.value.type == "beforeunload"
    assert player.hand() == hand


@pytest.mark.slow
def test_a_match_stored_by_an_earlier_site_is_resumed(site, visit):
    player = visit(f"{site}site.json")
    record = "format: 2\ngame: doolittle\nseed: 1\nhand 0: 1A 2A 3A 4A 5A 6A\n"
    player.page.evaluate(
        """(record) => {
            for (const link of ["", "?game=doolittle&seed=1&fbclid=1"]) {
                localStorage[`rummy44:/class%204/${link}`] = record;
            }
        }""",
        record,
    )
    player.page.goto(site)
    assert player.hand() == ["1A", "2A", "3A", "4A", "5A", "6A"]
    assert len(kept_hands(player)) == 2


def test_a_download_that_fails_is_reported(site, visit):
    player = visit(site.replace("class%204", "broken"))
    expect(player.page.get_by_role("status")).to_contain_text("pyodide.asm.wasm: 404")


def test_a_host_need_not_know_the_types_of_modules_and_webassembly(site, visit, monkeypatch):
    unknown = dict.fromkeys((".mjs", ".wasm"), "application/octet-stream")
    monkeypatch.setattr(SimpleHTTPRequestHandler, "extensions_map", unknown)
    assert len(visit(f"{site}?game=doolittle&seed=1").hand()) == 6


@pytest.mark.parametrize(
    "name",
    [
        *("worker.js", "engine.zip", "pyodide/pyodide.mjs", "pyodide/pyodide.asm.mjs"),
        *("pyodide/pyodide.asm.wasm", "pyodide/python_stdlib.zip", "pyodide/pyodide-lock.json"),
        "site.json",
    ],
)
def test_the_player_is_told_of_any_file_that_is_cut_short(name, visit, tmp_path):
    write_site(["doolittle"], tmp_path, pyodide=MODULES / "pyodide")
    whole = (tmp_path / name).read_bytes()
    (tmp_path / name).write_bytes(whole[: len(whole) // 2] + b"(")
    with hosting(tmp_path) as address:
        player = visit(f"{address}?game=doolittle")
        expect(player.page.get_by_role("status")).to_contain_text("could not be set up")
        expect(player.page.get_by_role("progressbar")).to_be_hidden()
        player.page.context.close()
    player.faults.clear()  # The console has the cause too.


def test_a_table_in_a_lesson_is_loaded_when_asked_for_and_resumes(visit, tmp_path):
    settings = f"extensions = ['rummy44.sphinxext']\nrummy44_pyodide = {str(MODULES / 'pyodide')!r}"
    (tmp_path / "conf.py").write_text(settings)
    (tmp_path / "index.rst").write_text("Course\n======\n\n.. toctree::\n\n   week/one\n")
    (tmp_path / "week").mkdir()
    (tmp_path / "week/one.rst").write_text(
        "One\n===\n\n.. play::\n\n   game: foozle\n   players: 2\n   seed: 1\n"
        "   hand 0: 7A 8A 9A 10A 11A\n   bid 3\n   pass\n"
    )
    assert build_main(["-qW", str(tmp_path), str(tmp_path / "out")]) == 0
    with hosting(tmp_path / "out") as address:
        page = visit(f"{address}week/one.html").page
        assert len(page.frames) == 1
        page.get_by_role("link", name="Play Foozle").click()
        table = page.frame_locator("iframe")
        table.get_by_role("button", name="11A").click()
        expect(table.locator("#hand button")).to_have_count(4)
        page.reload()
        page.get_by_role("link", name="Play Foozle").click()
        expect(table.locator("#hand button")).to_have_count(4)
