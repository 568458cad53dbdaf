"""One evening on which everything goes wrong, run from three phones."""

import re
from fractions import Fraction

import pytest
from playwright.sync_api import expect

from tests.mistakes import state, undoable
from tests.night import text

pytestmark = pytest.mark.slow


class Phone:
    def __init__(self, page, night):
        self.page, self.night = page, night

    def go(self, path=""):
        self.page.goto(f"{self.night.url}manage/{path}")

    def press(self, name, within=None):
        """A button that leads to a new page."""
        with self.page.expect_navigation():
            (within or self.page).get_by_role("button", name=name).first.tap()

    def follow(self, name):
        """A tap does not wait for its page, which the next `press` would take for its own."""
        with self.page.expect_navigation():
            self.page.get_by_role("link", name=name).tap()

    def sees(self, words):
        expect(self.page.locator("main")).to_contain_text(words)

    def game(self, name):
        return self.page.locator("form.game", has_text=name)

    def enter(self, name, label):
        if not re.search("[–]", label):
            self.game(name).get_by_label("Forfeits and more").tap()
        self.game(name).get_by_role("button", name=label).tap()
        expect(self.page.locator(".sending")).to_have_count(0)

    def pick(self, *names):
        """Names on the boards, at a person's pace: the tray ignores a tap as it opens."""
        for name in names:
            self.page.locator("#tables").get_by_text(name, exact=True).tap()
        self.page.wait_for_timeout(450)

    def by_hand(self, what, *names):
        for name in names:
            self.page.get_by_label(name).check()
        self.press(re.compile(f"^{what}$"))


def test_a_messy_night(new_night, open_page):
    night = new_night(8, later=True, planned_rounds=3)
    desk = Phone(open_page(night.link, phone=True), night)
    player = Phone(open_page(night.url, phone=True), night)

    who_is_here(night, desk, player)
    round_one_is_paired(night, desk)
    sam = a_helper_joins(night, desk, open_page)
    round_one_is_played(night, desk, sam, player)
    round_two(night, desk, sam)
    the_end(night, desk, player)


def seated(night, number):
    tables = night.event.sheet(number).tables
    return [{side.competitor.name.split()[0] for side in table.sides} for table in tables]


def who_is_here(night, desk, player):
    desk.go("roll-call/")
    for name in ("Gita Rao", "Hugo Núñez"):
        desk.page.get_by_role("button", name=name).tap()
    desk.sees("6 of 8 here")
    desk.press("Open sign-up")
    player.page.goto(f"{night.url}sign-up/")
    player.page.get_by_label("Name").fill("Zoe Quinn")
    player.press("Ask to play")
    desk.go("roll-call/")
    desk.press("Approve")

    desk.go("keep-apart/")
    desk.by_hand("Keep them apart", "Ana Ruiz", "Dev Patel")
    desk.go("byes/")
    cell = desk.page.get_by_role("group", name="Ana Ruiz").get_by_role("button").nth(1)
    cell.tap()
    expect(cell).to_have_attribute("aria-pressed", "true")
    desk.go(f"boards/?who={night.competitor('Cleo Marsh').id}")
    desk.page.locator("[name=fixed_board]").fill("1")
    desk.press("Fix the board")


def round_one_is_paired(night, desk):
    desk.go()
    desk.press("Pair round 1")
    assert "Cleo" in seated(night, 1)[0] and {"Ana", "Dev"} not in seated(night, 1)
    desk.page.get_by_label("About this pairing").first.tap()
    desk.page.get_by_role("link", name="Why?").tap()
    expect(desk.page.locator(".because")).to_contain_text("Why this pairing?")

    drawn = state(night)
    desk.go("rounds/1/hand/")
    desk.by_hand("Bye", "Finn Larsen")
    assert night.event.sheet(1).byes[0].competitor.name == "Finn Larsen"
    desk.press("Undo")
    assert state(night) == drawn

    desk.go()
    desk.press("Publish round 1")
    boards_are_rearranged(night, desk)
    others = seated(night, 1)
    desk.go("roll-call/")
    desk.page.get_by_role("button", name="Gita Rao").tap()
    desk.press("Pair Gita Rao with Zoe Quinn")
    assert seated(night, 1) == [*others, {"Gita", "Zoe"}]


def boards_are_rearranged(night, desk):
    published, (first, second, third) = undoable(state(night)), night.pairs(1)
    desk.pick("Cleo Marsh")
    desk.press("Flip colours")
    assert night.pairs(1) == [first[::-1], second, third]
    desk.press("Undo")

    desk.pick("Ben Okafor", "Zoe Quinn")
    desk.press("Swap them")
    assert night.event.sheet(1).byes[0].competitor.name == "Ben Okafor"
    assert "have changed" in text(night.public())
    desk.press("Undo")
    assert undoable(state(night)) == published

    desk.pick("Ana Ruiz", "Dev Patel")
    desk.press("Pair them")
    desk.sees(re.compile("This bends a rule.*kept apart", re.S))
    desk.follow("Cancel")
    desk.sees("3 still playing")
    assert undoable(state(night)) == published


def a_helper_joins(night, desk, open_page):
    desk.go("helpers/")
    desk.press("Let players report")
    desk.page.get_by_label("Helper’s name").fill("Sam")
    desk.press("Make a link")
    expect(desk.page.get_by_role("img", name="QR code of the helper’s link")).to_be_visible()
    address = desk.page.locator(".helper .address").get_attribute("href")
    sam = Phone(open_page(address[address.index("/key/") :], phone=True), night)
    expect(sam.page.get_by_role("link", name="More", exact=True)).to_have_count(0)
    return sam


def round_one_is_played(night, desk, sam, player):
    def forfeit_to(name):
        place = night.event.current.places[night.competitor(name).id]
        desk.enter(name, f"{'White' if place.is_first else 'Black'} wins by forfeit")

    desk.go()
    forfeit_to("Ben Okafor")
    forfeit_to("Cleo Marsh")
    desk.press(re.compile("Pair (Ben|Cleo) .* with (Ben|Cleo)"))
    assert {"Ben", "Cleo"} in seated(night, 1)

    # Sam's phone has not heard of the organiser's result yet.
    sam.page.route(re.compile("have="), lambda route: route.fulfill(status=204))
    sam.go()
    desk.enter("Ana Ruiz", "0–1")
    sam.enter("Ana Ruiz", "1–0")
    sam.sees(re.compile(r"changed to “0–1” \(Organiser, .*You entered “1–0”", re.S))
    sam.page.get_by_role("button", name="Change it to 1–0").tap()
    expect(sam.page.locator(".sending, .question")).to_have_count(0)

    player.page.goto(f"{night.url}report/")
    player.follow("Zoe Quinn")
    player.press("I won", player.page.get_by_role("form", name="Zoe Quinn"))
    player.press("Draw", player.page.get_by_role("form", name="Gita Rao"))
    sam.go()
    sam.sees("The reports differ")
    sam.page.get_by_role("button", name="Accept ½–½").tap()
    sam.enter("Ben Okafor", "Postponed")
    assert night.points()["Zoe Quinn"] == night.points()["Ben Okafor"] == Fraction(1, 2)


def round_two(night, desk, sam):
    desk.go()
    desk.press("Pair round 2")
    desk.sees("Leave out those who did not come?")
    desk.press("Pair round 2")
    desk.press("Publish round 2")
    assert len(set().union(*seated(night, 2))) == 4  # of five: Ana has her half-point bye
    before = night.points()

    desk.go("rounds/1/")
    desk.enter("Zoe Quinn", "1–0")
    expect(desk.page.locator(".shifts")).to_contain_text(re.compile(r"Gita Rao\s*½ → [01]"))
    assert night.points() == before
    desk.press("Change it, and pair round 2 again")
    desk.press("Publish round 2")
    assert night.event.sheet(2).round.version == 2

    desk.go("players/")
    desk.page.get_by_label("Add players").fill("Yara Diaz")
    desk.page.get_by_label("½ point").check()
    desk.press("Add")
    assert night.points()["Yara Diaz"] >= Fraction(1, 2)

    sam.go("rounds/1/")
    sam.enter("Ben Okafor", "0–1")
    sam.go()
    for board in night.event.current.boards:
        sam.enter(board.white.name, "1–0")

    desk.go("history/")
    desk.press("Undo: Round 2 is published")
    desk.sees(re.compile(r"a later change depends on it: “Round 2, board .*\(Sam, "))
    desk.go("helpers/")
    desk.page.get_by_text("Link for Sam").tap()
    desk.press("Revoke this link")
    sam.go()
    sam.sees("This needs the organiser’s link")


def a_rematch_is_allowed(night, desk):
    desk.pick("Zoe Quinn")
    desk.page.get_by_role("button", name="Pair with…").tap()
    desk.pick("Gita Rao")
    desk.sees(re.compile("This bends a rule.*already", re.S))
    assert {"Gita", "Zoe"} not in seated(night, 3)
    desk.press("Do it anyway")
    table = desk.page.locator(".match", has_text="Zoe Quinn")
    expect(table).to_contain_text(re.compile("Gita Rao.*Rematch", re.S))
    expect(table).to_contain_text("By hand")


def the_end(night, desk, player):
    desk.go("players/")
    desk.page.get_by_role("link", name="Hugo Núñez").tap()
    desk.page.get_by_label("More for Hugo Núñez").tap()
    desk.press("Make house player")
    desk.press("Mark as here: Hugo Núñez")
    desk.go()
    desk.press("Pair round 3")
    a_rematch_is_allowed(night, desk)
    desk.press("Publish round 3")
    assert "Hugo" in set().union(*seated(night, 3)) and not night.event.current.byes
    for board in night.event.current.boards:
        desk.enter(board.white.name, "½–½")
    desk.press("Finish the tournament")
    places = {line.competitor.name: line.place for line in night.event.phase.groups[0].lines}
    assert places["Hugo Núñez"] is None and places["Ana Ruiz"]

    finished = state(night)
    desk.go("more/")
    desk.press("Delete the tournament")
    expect(player.page).to_have_url(night.url)  # the phone leaves the report page by itself
    assert player.page.reload().status == 404
    desk.press("Restore it")
    assert state(night) == finished

    desk.go("next-week/")
    desk.press("Create it")
    desk.sees("10 are entered")
    assert night.slug not in desk.page.url
