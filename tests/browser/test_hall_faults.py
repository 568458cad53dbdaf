"""The hall when names are long, a request fails, or the network changes."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_hall import poll
from tests.night import name_of
from tournaments.web import address

pytestmark = pytest.mark.slow

SURNAMES = ("Featherstonehaugh", "Vanderbroucke", "Papadopoulos", "Wolfeschlegelsteinhausen")
# The names that reach beyond their own line of the list, or their own column.
CUT = """cells => cells.filter(cell => {
    const range = document.createRange();
    range.selectNodeContents(cell);
    const [text, line] = [range, cell.parentElement].map(each => each.getBoundingClientRect());
    const slack = line.height / 8;
    return cell.scrollWidth > cell.clientWidth || text.height > line.height + slack;
}).map(cell => cell.textContent)"""


def pick(phone, night, *names):
    for name in names:
        phone.goto(f"{night.url}players/")
        phone.get_by_role("button", name=f"Pick {name}").click()
        expect(phone.get_by_role("region", name=name)).to_be_visible()


def test_the_first_reporter_hears_of_a_conflict_and_can_correct(new_night, open_page, tmp_path):
    night = new_night(4)
    board = night.start_round().boards[0]
    night.post("reports/", on="")
    first, second = (open_page(f"{night.url}report/{board.game.pk}/", phone=True) for _ in "12")
    first.locator("#send-w").get_by_role("button", name="I won").click()
    expect(second.locator("#claims")).to_contain_text(f"Sent by {board.white}: 1–0")
    second.locator("#send-b").get_by_role("button", name="I won").click()
    expect(first.locator("#claims")).to_contain_text("The reports differ")
    first.screenshot(path=tmp_path / "report.png")
    first.locator("#send-w").get_by_role("button", name="I lost").click()
    expect(first.locator("#claims")).to_contain_text(f"{board.white} & {board.black}: 0–1")
    night.enter(board, "01")
    expect(first.locator(".notice[data-say]")).to_contain_text("If that is wrong")
    expect(first.locator("#senders")).to_be_hidden()


def test_the_projector_cuts_no_name(new_night, open_page, tmp_path):
    long = [f"Alexandra Maximiliana {surname} {end}" for surname in SURNAMES for end in "AB"]
    night = new_night("\n".join(long + [name_of(seed) for seed in range(1, 38)]))
    night.start_round()
    for view in ("pairings", "standings"):
        screen = open_page(
            f"{night.url}screen/?show={view}", viewport={"width": 1024, "height": 768}
        )
        screen.screenshot(path=tmp_path / f"screen-{view}.png")
        seen = set()
        for _turn in range(4):
            seen |= set(screen.locator("#lines li:visible .name").all_text_contents())
            cells = screen.locator("#lines li:visible > :is(bdi, span)")
            assert cells.evaluate_all(CUT) == []
            screen.keyboard.press("ArrowRight")
        assert len(seen) == 45


@pytest.mark.parametrize("surname", SURNAMES)
def test_phone_standings_keep_a_surname_on_one_line(new_night, open_page, surname, tmp_path):
    night = new_night(f"Ana {surname}\nBen Okafor\nCleo Marsh\nDev Patel").play(2)
    phone = open_page(f"{night.url}standings/", phone=True)
    phone.screenshot(path=tmp_path / "standings.png")
    lines = phone.get_by_role("link", name=f"Ana {surname}").evaluate("""link => {
        const range = document.createRange();
        range.selectNodeContents(link.firstChild);
        range.setStart(link.firstChild, "Ana ".length);
        return range.getClientRects().length;
    }""")
    assert lines == 1


def test_a_failed_load_of_the_script_does_not_forget_the_player(new_night, open_page):
    night = new_night(4)
    night.start_round()
    phone = open_page(night.url, phone=True)
    pick(phone, night, "Ana Ruiz")
    failed = []
    phone.route("**/follow*", lambda route: (failed.append(route), route.abort()), times=1)
    phone.reload()
    expect(phone.get_by_role("region", name="Ana Ruiz")).to_contain_text("Cleo Marsh")
    assert len(failed) == 1


def test_three_childrens_boards_share_the_first_screen(new_night, open_page, tmp_path):
    night = new_night(8).play(2)
    night.start_round()
    phone = open_page(night.url, phone=True)
    children = ("Ana Ruiz", "Ben Okafor", "Cleo Marsh")
    pick(phone, night, *children)
    for child in children:
        expect(phone.get_by_role("region", name=child).locator(".answer-seat")).to_be_in_viewport(
            ratio=1
        )
    phone.screenshot(path=tmp_path / "children.png")


def test_open_pages_follow_the_laptop_to_another_network(new_night, open_page, monkeypatch):
    """The addresses are only shown, never visited."""
    night = new_night(4)
    monkeypatch.setattr(address, "lan_address", lambda: "192.0.2.1")
    pages = open_page(f"{night.url}screen/"), open_page(night.link)
    for now in ("192.0.2.1", "192.0.2.2", None, "192.0.2.3"):
        monkeypatch.setattr(address, "lan_address", lambda now=now: now)
        for page in pages:
            poll(page)
            shown = page.locator("#phone-origin ~ .address")
            expect(shown).to_contain_text(now) if now else expect(shown).to_have_count(0)


def test_only_ticked_names_look_ticked_when_changing_by_hand(new_night, open_page, tmp_path):
    night = new_night(4)
    desk = open_page(night.link)
    desk.goto(f"{night.url}manage/rounds/1/hand/")
    desk.locator(".pick input").first.check()
    desk.screenshot(path=tmp_path / "hand.png")
    tinted = "all => all.map(e => getComputedStyle(e).backgroundColor != 'rgba(0, 0, 0, 0)')"
    assert desk.locator(".pick").evaluate_all(tinted) == [True, False, False, False]
