"""Moving players, and adding, changing and merging sections."""

import pytest

from festivals import models
from festivals.files import write_event
from tests.night import NAMES, Night, soup, text
from tournaments.models import KeepApart

ANA = NAMES[0]


def move(day, name, source, target, **fields):
    entrant = day.section(source).competitor(name).id
    return day.post(f"players/{entrant}/move/", to=day.part(target).slug, **fields).said


def names(day, section):
    return [c.name for c in day.part(section).event.competitors.values() if not c.has_left]


def test_before_play_a_move_takes_details_and_byes_along_and_is_one_undo(new_day):
    day = new_day()
    night = day.section("Open")
    ana = night.competitor(ANA)
    night.post(f"players/{ana.player.pk}/", name=ANA, rating=900, club="Oak", note="Nut allergy")
    night.post("byes/", cell=f"{ana.id}:2:", kind="H")
    before = write_event(day.overview)
    assert move(day, ANA, "Open", "Juniors") == "Ana Ruiz moves from Open to Juniors."
    event, moved = day.part("Juniors").event, day.section("Juniors").competitor(ANA)
    assert (moved.rating, moved.player.club, moved.player.note) == (900, "Oak", "Nut allergy")
    assert [seat.kind for seat in event.seats_by_round[event.phase.rounds[2].pk]] == ["H"]
    assert len(day.part("Open").event.competitors) == 3
    day.undo()
    assert write_event(day.overview) == before


@pytest.mark.parametrize(("missed", "points"), [("zero", 0), ("half", 0.5)])
def test_after_play_the_games_stay_and_the_missed_rounds_are_worth_what_was_said(
    new_day, missed, points
):
    day = new_day()
    day.play()
    move(day, ANA, "Open", "Juniors", missed=missed)
    assert (day.section("Open").points()[ANA], day.section("Juniors").points()[ANA]) == (1, points)
    assert ANA not in names(day, "Open")
    assert text(day.get("players/")).count(ANA) == text(day.get("roll-call/")).count(ANA) == 1
    assert move(day, ANA, "Open", "Juniors") == "Ana Ruiz has already moved to Juniors."


def test_someone_who_moves_back_has_their_own_record_again(new_day):
    day = new_day()
    day.play()
    move(day, ANA, "Open", "Juniors")
    move(day, ANA, "Juniors", "Open")
    assert names(day, "Open") == list(NAMES[:4]) and names(day, "Juniors") == list(NAMES[4:8])
    assert day.section("Open").points()[ANA] == 1


def test_half_of_a_move_cannot_be_undone_nor_a_move_that_a_pairing_rests_on(new_day):
    day = new_day()
    move(day, ANA, "Open", "Juniors")
    moved, juniors = day.festival.revision, day.section("Juniors")
    added = juniors.tournament.changes.filter(kind="joint").earliest("revision").revision
    assert "Undo it in the event’s history" in juniors.post("undo/", revisions=added).said
    juniors.start_round()
    assert "a later change depends on it" in day.undo(moved)
    assert ANA in names(day, "Juniors") and ANA not in names(day, "Open")


def test_a_move_that_the_new_section_refuses_changes_nothing(new_day):
    day = new_day(system="round-robin")
    day.section("Juniors").draw()
    assert "Juniors: The field closed with the draw." in move(day, ANA, "Open", "Juniors")
    assert ANA in names(day, "Open")


def test_a_move_says_when_it_makes_a_short_name_public(new_day):
    day = new_day(short_names=True)
    day.section("Juniors").post("settings/", system="club-dutch", name="Juniors")
    assert move(day, ANA, "Open", "Juniors").endswith("In Juniors, names are shown in full.")


def test_someone_outside_the_limits_is_pointed_out_and_paired(new_day):
    day = new_day()
    day.post(f"sections/{day.part('Open').slug}/", name="Open", max_rating=2398)
    marked = soup(day.get("players/")).select("tr:has(.badge.warning) .name")
    assert [name.text for name in marked] == [ANA]
    day.all("pair")
    assert day.boards()["Open"] == [1, 2]


def test_sections_are_added_renamed_ordered_and_removed(new_day):
    day = new_day(minutes=7)
    day.post("sections/", name="U8")
    assert (day.part("U8").tournament.minutes, day.part("U8").section.max_age) == (7, 8)
    assert "cannot have the same name" in text(day.post("sections/", name="open"))
    day.post(f"sections/{day.part('Open').slug}/", name="Major")
    assert day.part("Major").tournament.name == "Spring Open: Major"
    for _double_click in range(2):
        day.post(f"sections/{day.part('Juniors').slug}/place/", before=day.part("Major").slug)
    firsts = [(part.name, part.tournament.first_board) for part in day.overview.parts]
    assert firsts == [("Juniors", 1), ("Major", 3), ("U8", 5)]
    assert "has players" in day.post(f"sections/{day.part('Major').slug}/remove/").said
    day.post(f"sections/{day.part('U8').slug}/remove/")
    assert len(day.overview.parts) == 2
    day.undo()
    assert len(day.overview.parts) == 3


def test_merging_brings_players_and_siblings_along_and_is_one_undo(new_day):
    day = new_day({"A": 4, "B": 4, "C": 4})
    night = day.section("A")
    night.post("keep-apart/", who=[night.competitor(name).id for name in NAMES[:2]])
    day.all("pair")
    before = write_event(day.overview)
    day.post(f"sections/{night.slug}/merge/", into=day.part("C").slug)
    assert names(day, "C") == [*NAMES[8:12], *NAMES[:4]] and len(day.overview.parts) == 2
    assert len(day.part("C").event.rows.of(KeepApart)) == 1
    assert day.undo().startswith("Undone")
    assert write_event(day.overview) == before
    day.all("publish")
    assert "has started" in day.post(f"sections/{night.slug}/merge/", into=day.part("C").slug).said


def test_a_tournament_joins_by_its_organisers_link_and_goes_after_the_boards_in_use(new_day):
    day, night = new_day(), Night.create(4)
    day.start()
    assert "Spring Open" not in text(night.public())
    night.post("helpers/", name="Sam")
    for wrong in (night.url, night.tournament.links.get(name="Sam").get_absolute_url()):
        assert day.post("sections/", link=wrong).status_code == 422
    day.post("sections/", link=f"http://localhost{night.link}", title="Adults")
    assert day.boards()["Adults"] == [5, 6]
    assert day.section("Adults").get().status_code == 200 and "Spring Open" in text(night.public())
    day.undo()
    assert Night(night.slug, day.client).get().status_code == 403
    assert "Spring Open" not in text(night.public())


def test_settings_reach_every_section_or_none(new_day):
    day = new_day()
    day.post("settings/", name="May Open", venue="Hall", rounds=3, minutes=5, names="short")
    for part in day.overview.parts:
        row = part.tournament
        assert (row.name, row.venue, row.minutes) == (f"May Open: {part.name}", "Hall", 5)
        assert row.short_names and part.event.phase.planned_rounds == 3
    day.section("Juniors").play(2)
    assert "Juniors: Round 2 has been" in text(day.post("settings/", name="May Open", rounds=1))
    assert day.part("Open").event.phase.planned_rounds == 3


def test_a_stale_settings_page_takes_nothing_back(new_day):
    day = new_day()
    opened = {
        box["name"]: box.get("value", "")
        for box in soup(day.get("settings/")).select("main input:not([type=checkbox])")
    }
    day.post("settings/", **opened | {"venue": "Hall"})
    day.post("settings/", **opened | {"name": "May Open"})
    assert (day.festival.name, day.festival.venue) == ("May Open", "Hall")


def test_one_sections_settings_are_applied_to_all(new_day):
    day = new_day()
    day.section("Open").post("settings/", system="round-robin", minutes=3, point_system="3")
    day.post(f"sections/{day.part('Open').slug}/copy-settings/")
    ours, theirs = (part.event.phase.stage for part in day.overview.parts)
    assert (theirs.system, theirs.win_points, theirs.tiebreaks) == (
        "round-robin",
        30,
        ours.tiebreaks,
    )
    assert day.part("Juniors").tournament.minutes == 3


def test_the_limits_hold_at_a_sections_own_desk_too(new_day, monkeypatch):
    day = new_day()
    monkeypatch.setattr(models, "MAX_PLAYERS", 8)
    monkeypatch.setattr(models, "MAX_SECTIONS", 2)
    refused = day.section("Open").post("players/", players="Quinn Adler")
    assert "An event has at most 8 players." in refused.said + text(refused)
    assert "An event has at most 2 sections." in text(day.post("sections/", name="Third"))
    assert [len(part.event.competitors) for part in day.overview.parts] == [4, 4]


def test_a_namesake_of_someone_who_left_is_neither_taken_for_them_nor_given_their_games(new_day):
    day = new_day()
    day.section("Juniors").post("players/", players=ANA)
    day.play()
    day.section("Open").set_status(ANA, "left")
    assert text(day.get("players/")).count(ANA) == text(day.public("players/")).count(ANA) == 2
    before = write_event(day.overview)
    assert "already in the list" in move(day, ANA, "Juniors", "Open")
    assert write_event(day.overview) == before


def test_someone_who_moves_and_then_goes_home_is_still_one_player(new_day):
    day = new_day()
    day.section("Open").play(1)
    move(day, ANA, "Open", "Juniors")
    day.section("Juniors").play(1)
    assert text(day.get("players/")).count(ANA) == 1
    day.section("Juniors").set_status(ANA, "left")
    assert text(day.get("players/")).count(ANA) == text(day.public("players/")).count(ANA) == 1


def test_a_move_during_a_game_says_that_the_game_is_still_open(new_day):
    day = new_day()
    day.start()
    said = move(day, ANA, "Open", "Juniors")
    assert said.endswith("Their game on board 1 in Open still needs a result.")
    day.section("Open").finish_round()
    assert move(day, NAMES[1], "Open", "Juniors").endswith("moves from Open to Juniors.")
