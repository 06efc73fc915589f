"""Where Chromium really puts things."""

import pytest
from hearts import Hearts

from rummy44 import Deck, games
from rummy44.pictures import svg
from tests.pictures.looking import TABLES, first_deal, mid_deal

FAULTS = """() => [...document.querySelectorAll("svg")].flatMap(svg => {
    const frame = svg.getBoundingClientRect(), faults = [];
    const name = svg.querySelector("title").textContent;
    for (const part of svg.querySelectorAll("text, rect, path")) {
        const b = part.getBoundingClientRect();
        if (b.left < frame.left || b.right > frame.right || b.top < frame.top
            || b.bottom > frame.bottom) faults.push(`${name}: ${part.outerHTML} is outside`);
    }
    // A line's box is taller than its letters, so only its middle half counts.
    const texts = [...svg.querySelectorAll("text")].map(text => {
        const b = text.getBoundingClientRect();
        return [text.textContent, b.left + 1, b.right - 1, b.top + b.height / 4,
                b.bottom - b.height / 4];
    });
    texts.forEach(([a, left, right, top, bottom], n) => {
        for (const [b, l, r, t, u] of texts.slice(0, n))
            if (left < r && l < right && top < u && t < bottom)
                faults.push(`${name}: ${a} overlaps ${b}`);
    });
    return faults;
})"""


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        yield context.new_page()


def test_no_words_overlap_and_nothing_leaves_the_picture(page):
    crowded = games.ClassicRummy(players=4, packs=2, jokers=4, hand_size=20, melds_per_turn=None)
    others = [Hearts(), crowded, games.Jaimy(players=6, teams=2), games.UpsAndDowns(build="piles")]
    pictures = [svg(Deck.standard(2, 2))]
    for rules in [*TABLES, *others]:
        state, long_names = mid_deal(rules), ["Wm. " + "W" * 50] * rules.players
        pictures += [svg(state), svg(rules.view(state, 1), names=long_names, faces="phase10")]
    picked_up = max(first_deal(games.Poisse(players=5)), key=lambda s: max(map(len, s.hands)))
    assert max(map(len, picked_up.hands)) > 14
    page.set_content("".join([*pictures, svg(picked_up)]))
    assert page.evaluate(FAULTS) == []


def test_the_check_notices_faults(page):
    spoilt = '<text y="9">one</text><text y="9">two</text><rect x="99" width="9" height="9"/></svg>'
    page.set_content(svg([]).replace("</svg>", spoilt))
    faults = " ".join(page.evaluate(FAULTS))
    assert "two overlaps one" in faults
    assert "is outside" in faults


def test_a_table_shrinks_to_a_narrow_page_and_has_a_name_for_screen_readers(page):
    page.set_content(f'<div style="width:320px">{svg(games.Foozle().start(seed=0))}</div>')
    picture = page.get_by_role("img", name="Foozle, with every hand shown")
    frame = picture.bounding_box()
    shape = int(picture.get_attribute("height")) / int(picture.get_attribute("width"))
    assert (frame["width"], frame["height"]) == pytest.approx((320, 320 * shape), abs=1)
