"""A club night, through the desk's own form."""

from datetime import date, timedelta

import pytest
from django.test import Client

from clubs.people import Directory
from clubs.records import load_records
from tests.clubs.secretary import Secretary
from tests.night import NAMES, Night, soup, text
from tournaments.display.absences import waiting_absences
from tournaments.formats import FORMATS
from tournaments.models import Round, Tournament

ANA, BEN, CLEO, DEV, ELIF, FINN, GITA, HUGO = NAMES[:8]


def here(night):
    return {c.name for c in night.event.competitors.values() if c.is_here}


def paired(night):
    sheet = night.event.sheets[-1]
    return {side.competitor.name for table in sheet.tables for side in table.sides}


def choices(club):
    return [
        " ".join(each.parent.get_text(" ").split())
        for each in soup(club.get()).select("[name=what]")
    ]


def a_week_passes():
    for row in Round.objects.exclude(date=None):
        Round.objects.filter(pk=row.pk).update(date=row.date - timedelta(days=7))
    for row in Tournament.objects.all():
        Tournament.objects.filter(pk=row.pk).update(epoch=f"w{row.revision}")


def test_a_club_is_made_from_a_pasted_list_and_found_again_on_the_first_page(db):
    club = Secretary.from_list(
        "Name,Rating,Age,Group\nAna Ruiz,1650,11,Juniors\nBen Okafor,,adult,"
    )
    ana = club.member(ANA)
    assert (ana.rating, ana.start_rating, ana.tag) == (1650, 1650, "Juniors")
    assert ana.birth_date == str(date.today().year - 11)
    club.tick([ANA, BEN], system="keizer")
    page = club.client.get("/")
    assert soup(page).select_one(".own-clubs a")["href"] == f"{club.url}manage/"
    assert "Your tournaments" not in text(page)
    assert "Riverside" not in text(Client().get("/"))
    club.post("settings/", name="Riverside", seeding="club", listed="on")
    assert soup(Client().get("/")).select_one(f'a[href="{club.url}"]')


def test_a_club_without_a_name_keeps_its_list(db):
    page = Client().post("/c/new/", {"players": "Ana Ruiz"})
    assert page.status_code == 422 and soup(page).textarea.text.strip() == ANA


def test_a_night_is_ticks_then_pair_then_publish_and_is_remembered(new_club):
    club = new_club()
    first = club.tick(
        NAMES[:6], system="club-dutch", planned_rounds=3, minutes=10, increment=5, point_system="3"
    )
    assert first.event.phase.draft and paired(first) == set(NAMES[:6])
    first.play(3).post("finish/")
    assert choices(club) == ["Swiss 3 rounds · Rapid 10+5", "Something else"]
    second = club.tick([ANA, CLEO, GITA, HUGO])
    second.publish()
    stage = second.event.phase.stage
    assert (second.tournament.minutes, stage.planned_rounds) == (10, 3)
    assert stage.win_points == 30
    assert stage.random_seed != first.event.phase.stage.random_seed
    assert "Gita Rao" in text(second.public())


def test_a_usual_night_that_was_not_rated_is_not_rated_again(new_club):
    club = new_club(4)
    rapid, fun = (club.play(rounds=1, rated=rated) for rated in (True, False))
    offered = soup(club.get()).select("[name=what][data-button]")
    choices = [each.parent.small.text for each in offered]
    assert choices == ["1 round · not rated", "1 round"]
    assert not club.tick(NAMES[:4], what=fun.slug).tournament.tie.rated
    assert club.tick(NAMES[:4], what=rapid.slug).tournament.tie.rated


def test_a_usual_night_does_not_keep_the_date_in_a_default_name(new_club):
    club = new_club(4)
    earlier = club.play(rounds=1)
    Tournament.objects.update(name="League, 8 March", starts_on=date(2021, 3, 8))
    again = club.tick(NAMES[:4], what=earlier.slug, **{"night-day": "2031-10-04"})
    assert again.tournament.name == "Club night, 4 October"


def test_a_tick_answers_that_rounds_not_coming(new_club):
    club = new_club(4)
    ladder = club.night(stage={"system": "keizer"}).play(1)
    for name in (ANA, BEN):
        page = f"{ladder.url}players/{ladder.competitor(name).player.pk}/not-coming/"
        Client().post(page, {"rounds": [2, 3], "kind": "H"})
    club.tick(NAMES[1:3])
    waiting = [
        (each.competitor.name, each.row.round_number) for each in waiting_absences(ladder.event)
    ]
    assert waiting == [(ANA, 2), (ANA, 3), (BEN, 3)]


def test_regulars_come_first(new_club):
    club = new_club()
    club.play([HUGO, CLEO, DEV, GITA], guests=["Zed Visitor"])
    groups = {
        each.legend.text.strip(): [label.bdi.text for label in each.select("label")]
        for each in soup(club.get()).select("fieldset:has([name=here])")
    }
    assert groups == {
        "Regulars": [CLEO, DEV, GITA, HUGO, "Zed Visitor"],
        "Other members": [ANA, BEN, ELIF, FINN],
    }


def test_a_night_is_seeded_by_club_rating_or_by_official_rating(new_club):
    club = new_club(2)
    club.play(
        rounds=1, result="10" if club.night().start_round().boards[0].white.name == BEN else "01"
    )
    records = load_records(club.club)
    expected = {name: records.rating(club.member(name).key).value for name in (ANA, BEN)}
    assert expected != {ANA: 1990, BEN: 1980}

    def ratings(night):
        return {c.name: c.rating for c in night.event.competitors.values()}

    new = {"what": "other", "system": "club-dutch"}
    assert ratings(club.tick([ANA, BEN], **new)) == expected
    assert ratings(club.tick([ANA, BEN], **new, **{"night-seeding": "official"})) == {
        ANA: 1990,
        BEN: 1980,
    }
    fide = club.tick([ANA, BEN], **new, shows_rating_changes="on")
    assert ratings(fide) == {ANA: 1990, BEN: 1980} and "seeded by official rating" in fide.said


@pytest.mark.parametrize(
    "system", [key for key, each in FORMATS.items() if each.allows_individuals]
)
@pytest.mark.slow
def test_every_individual_format_is_played_rated_and_offered_again(new_club, system):
    club = new_club(4)
    night = club.tick(NAMES[:4], system=system)
    night.publish() if night.event.phase.draft else None
    night.finish_round()
    assert load_records(club.club).rating(club.member(ANA).key).games > 0
    night.post("finish/", early="", confirmed="")
    assert night.tournament.finished
    again = club.tick(NAMES[1:4], what=night.slug)
    assert again.event.phase.stage.system == system and again.event.sheets


def test_the_fide_team_swiss_is_played_rated_and_offered_again(new_club):
    club = new_club()
    teams = {"system": "team-swiss", "boards": 2, "planned_rounds": 2, "team_draw": "balanced"}
    night = club.tick(NAMES[:8], **teams).play(2)
    night.post("finish/")
    assert night.tournament.finished and night.tournament.tie.club == club.club
    assert len({frozenset(pair) for number in (1, 2) for pair in night.pairs(number)}) == 4
    records = load_records(club.club)
    assert [records.rating(club.member(name).key).games for name in NAMES[:8]] == [2] * 8
    again = club.tick(NAMES[:8], what=night.slug).event
    assert (again.phase.stage.system, len(again.phase.draft.boards)) == ("team-swiss", 4)


def test_teams_are_drawn_from_the_ticks_or_typed(new_club):
    club = new_club()
    teams = {"what": "other", "system": "round-robin", "boards": 2}
    drawn = club.tick(NAMES[:8], **teams, team_draw="balanced")
    assert [len(c.players) for c in drawn.event.competitors.values()] == [2, 2, 2, 2]
    typed = club.tick(
        [], **teams, team_draw="", players=f"Lions:\n{ANA}\n{BEN}\nVisitors:\nYan Li\nZed Roe"
    )
    keys = {player.name: player.member_key for player in typed.event.players.values()}
    assert keys[ANA] == club.member(ANA).key
    assert [each.name for each in Directory(club.club).guests] == ["Yan Li", "Zed Roe"]
    assert "tick nobody" in text(club.send([ANA], **teams, team_draw=""))


@pytest.mark.parametrize("system", ["keizer", "club-dutch"])
def test_ticks_pair_the_next_round_of_a_long_tournament(new_club, system):
    club = new_club()
    ladder = club.tick(
        [ANA, BEN, CLEO, DEV], system=system, planned_rounds=9, **{"night-name": "Winter"}
    )
    ladder.play(1)
    for name in (BEN, CLEO):
        ladder.post("byes/", kind="H", cell=f"{ladder.competitor(name).id}:2:")
    ladder.set_status(DEV, "left")
    a_week_passes()
    assert choices(club)[0] == "Winter Round 2, with whoever is here"
    again = club.tick([CLEO, DEV, ELIF], players="Zed Visitor 1500")
    assert again.slug == ladder.slug and "4 players are here" in again.said
    assert here(ladder) == paired(ladder) == {CLEO, DEV, ELIF, "Zed Visitor"}
    assert {bye.competitor.name: bye.outcome.value for bye in ladder.event.phase.draft.byes}[
        BEN
    ] == "H"
    ladder.play(1)
    a_week_passes()
    club.tick([ANA, "Zed Visitor"])
    assert paired(ladder) == {ANA, "Zed Visitor"} and len(ladder.event.competitors) == 6


def test_an_unfinished_single_night_is_not_taken_for_a_long_swiss(new_club):
    club = new_club()
    club.tick(NAMES[:6], system="club-dutch", planned_rounds=5).play(2)
    a_week_passes()
    assert choices(club)[0] == "Swiss 5 rounds"


def test_ticks_are_saved_when_a_result_is_missing_and_can_be_undone(new_club):
    club = new_club()
    ladder = club.tick([ANA, BEN], system="keizer")
    ladder.publish()
    assert "still needs a result" in club.tick([ANA, CLEO]).said
    assert here(ladder) == {ANA, CLEO}
    ladder.post("undo/", revisions=ladder.tournament.revision)
    assert here(ladder) == set(ladder.points()) == {ANA, BEN}


def test_a_second_click_or_a_second_desk_starts_nothing_and_keeps_its_ticks(new_club):
    club = new_club()
    stale = club.form([ANA, BEN], system="keizer")
    ladder = club.tick([CLEO, DEV], system="keizer")
    page = club.post("", **stale)
    assert "another tournament has been added" in text(page) and club.club.ties.count() == 1
    assert len(soup(page).select("[name=here][checked]")) == 2
    ladder.play(1)
    stale = club.form([ANA, BEN])
    club.tick([CLEO, DEV, ELIF, FINN])
    assert "has changed since this page was opened" in text(club.post("", **stale))
    assert paired(ladder) == {CLEO, DEV, ELIF, FINN}


def test_a_stale_tick_follows_a_merge_and_is_refused_after_an_erasure(new_club):
    club = new_club()
    stale = club.form([ANA, BEN, CLEO], system="club-dutch")
    club.person(BEN, "merge/", into=club.member(DEV).key)
    night = club.arrive(club.post("", **stale))
    assert here(night) == {ANA, CLEO, DEV}
    stale = club.form([ANA, CLEO, ELIF])
    club.person(ELIF, "erase/", confirmed="")
    assert "no longer in the list" in text(club.post("", **stale))


def test_too_few_and_a_name_both_ticked_and_typed_are_refused(new_club):
    club = new_club()
    assert "at least two" in text(club.send([ANA], system="keizer"))
    assert "already in the list" in text(club.send([ANA, BEN], system="keizer", players="ana ruiz"))
    assert not club.club.ties.exists()


def test_a_latecomer_is_matched_to_a_member_or_is_a_guest(new_club):
    club = new_club(seeding="official")
    night = club.tick([ANA, BEN], system="club-dutch")
    said = night.post("players/", players="Marsh, Cleo\nDev Patell\nZed Visitor").said
    assert "Cleo Marsh is a member" in said and "Dev Patell, Zed Visitor play as guests" in said
    assert "If Dev Patell is the member Dev Patel" in said
    cleo = night.competitor(CLEO).player
    assert (cleo.member_key, cleo.rating) == (club.member(CLEO).key, 1970)
    night.post(f"players/{night.competitor('Dev Patell').player.pk}/", name=DEV)
    assert night.competitor(DEV).player.member_key == club.member(DEV).key
    later = club.tick([ANA, BEN], what="other", system="club-dutch")
    later.post("players/", players="zed visitor")
    zed = [each.competitor("Zed Visitor").player.member_key for each in (night, later)]
    assert zed[0] == zed[1] != ""
    added = later.tournament.revision
    later.post("undo/", revisions=added)
    later.post("undo/", revisions=added + 1)
    assert later.competitor("Zed Visitor").player.member_key == zed[0]


def test_next_week_stays_in_the_club_with_its_members_as_they_are_now(new_club):
    club = new_club(4)
    night = club.tick(NAMES[:4], system="club-dutch", planned_rounds=1, **{"night-unrated": ""})
    night.play(1).post("finish/")
    club.person(DEV, "erase/", confirmed="")
    club.person(BEN, name="Benjamin Okafor")
    answer = night.post("next-week/", entrants=list(night.event.competitors))
    again = Night(answer.url.split("/")[2], club.client)
    assert "It is in the club" in answer.said and again.tournament.tie.club == club.club
    assert here(again) == {ANA, "Benjamin Okafor", CLEO}
    assert (
        again.competitor(ANA).rating == load_records(club.club).rating(club.member(ANA).key).value
    )


def test_a_helper_reaches_every_nights_results_and_cannot_start_one(new_club):
    club = new_club()
    club.post("helpers/", name="Sam")
    sam = Secretary(club.slug, Client())
    sam.client.get(club.club.links.get(name="Sam").get_absolute_url())
    night = club.tick([ANA, BEN], system="keizer")
    board = night.start_round().boards[0]
    assert f"{night.url}manage/" in sam.get().text and CLEO not in sam.get().text
    assert Night(night.slug, sam.client).enter(board, "==").status_code == 200
    assert sam.post("", **club.form([ANA, BEN])).status_code == 403
