import pytest

from tests.night import soup, text
from tests.tournaments.formats.test_teams import team_list
from tests.tournaments.views.desk.taps import press


@pytest.fixture
def night(new_night):
    night = new_night(4)
    press(night, night.get("entries/"), "Save the fee", fee="£7.50")
    return night


def pay(night, name, page="roll-call/"):
    return press(night, night.get(page), f"Paid : {name}")


def totals(night):
    return " ".join(soup(night.get("entries/")).select_one("#fee-bar p").get_text().split())


def edit(night, name, **fields):
    night.post(f"players/{night.competitor(name).player.pk}/", name=name, **fields)


def test_a_night_without_a_fee_shows_no_ticks(new_night):
    page = new_night(4).get("roll-call/")
    assert "Paid" not in text(page)
    assert "Fees" not in text(page)


def test_a_tick_at_roll_call_counts_and_is_undone_there(night):
    assert totals(night) == "£0 received from 0. £30 owed by 4."
    pay(night, "Ana Ruiz")
    pay(night, "Ben Okafor")
    assert "£15 received from 2. £15 owed by 2." in text(night.get("roll-call/"))
    assert not night.event.phase.draft_is_stale
    assert "Ben Okafor has paid" in press(night, night.get("roll-call/"), "Undo").said
    assert totals(night) == "£7.50 received from 1. £22.50 owed by 3."
    pay(night, "Ana Ruiz", "entries/")
    assert totals(night) == "£0 received from 0. £30 owed by 4."


@pytest.mark.parametrize("page", ["roll-call/", "entries/"])
def test_a_tap_sent_twice_is_answered_with_its_row_and_the_totals(night, page):
    pk = night.competitor("Ana Ruiz").id
    for _desk in range(2):
        answer = night.client.post(
            f"{night.url}manage/{page}", {"paid": pk}, headers={"HX-Request": "true"}
        )
        assert soup(answer).select_one(f"#paid-{pk}")["aria-pressed"] == "true"
        assert "£7.50 received from 1." in text(answer)


def test_a_house_player_and_a_waived_fee_owe_nothing_and_a_leaver_stays_paid(night):
    edit(night, "Ana Ruiz", paid="off")
    edit(night, "Ben Okafor", house="on")
    pay(night, "Cleo Marsh")
    night.set_status("Cleo Marsh", "left")
    night.set_status("Dev Patel", "away")
    assert totals(night) == "£7.50 received from 1. £7.50 owed by 1. 1 who owes is not here."


def test_a_team_pays_once_also_when_the_field_is_closed(new_night):
    night = new_night(team_list(4, 3), boards=2, system="round-robin")
    night.post("entries/", fee="20 €")
    pay(night, night.event.alphabetical[0].name, "entries/")
    assert totals(night) == "20 € received from 1. 60 € owed by 3."


def test_a_lists_paid_column_brings_the_ticks_without_a_fee(new_night):
    night = new_night("Name,Paid\nAna Ruiz,yes\nBen Okafor,no\nCleo Marsh,no")
    assert "1 paid, 2 still to pay." in text(night.get("roll-call/"))


def test_notes_are_printed_only_when_asked_for_and_are_never_public(night):
    edit(night, "Ana Ruiz", note="<b>Collected by her aunt</b>")
    assert "<b>Collected by her aunt</b>" in text(night.get("entries/"))
    assert "aunt" in text(night.get("entries/print/", notes=""))
    for page in (night.get("entries/print/"), night.public("print/players/"), night.public()):
        assert "aunt" not in page.text


def test_a_fee_that_is_no_amount_is_shown_again(night):
    page = night.post("entries/", fee="£10 or £5")
    assert "Write one amount" in text(page)
    assert soup(page).select_one("[name=fee]")["value"] == "£10 or £5"
    assert night.tournament.fee == "£7.50"
