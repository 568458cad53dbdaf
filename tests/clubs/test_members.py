"""Lists, edits, guests and merges."""

from clubs import models
from clubs.people import Directory
from clubs.records import load_records
from tests.night import NAMES, soup, text

ANA, BEN, CLEO, DEV = NAMES[:4]
ZED = "Zed Visitor"


def names(people):
    return [person.name for person in people]


def games(club, name):
    return len(load_records(club.club).games_of(club.key(name)))


def test_a_list_adds_updates_and_asks_about_a_doubt(new_club):
    club = new_club(3)
    pasted = "Name,Rating,Born\nRuiz Ana,2100,2001\nBen Okafr,1500,\nNew Comer,,"
    pasted = pasted.replace("Ruiz Ana", '"Ruiz, Ana"')
    page = club.list(pasted)
    assert page.status_code == 422 and "“Ben Okafr” may be someone" in text(page)
    question = soup(page).select_one("[data-doubt] input")
    answer = {question["name"]: "new"}
    assert "Added: Ben Okafr, New Comer. Updated: Ana Ruiz." in club.list(pasted, **answer).said
    ana = club.member(ANA)
    assert (ana.rating, ana.start_rating, ana.birth_date) == (2100, 1990, "2001")
    assert "Is Ben Okaf" in text(club.get("members/"))
    club.undo()
    assert names(Directory(club.club).members) == [ANA, BEN, CLEO]
    club.list(pasted, update_only="on", **{question["name"]: question["value"]})
    assert names(Directory(club.club).members) == [ANA, "Ben Okafr", CLEO]


def test_an_edit_reaches_running_tournaments_but_not_finished_ones(new_club):
    club = new_club(4)
    over, running = club.play(), club.night()
    club.person(ANA, name="Ana Silva", rating=1200)
    assert running.competitor("Ana Silva").rating == 1990 and over.competitor(ANA)
    club.undo()
    assert running.competitor(ANA) and club.member(ANA).rating == 1990
    assert "already in the list" in text(club.person(ANA, name="ben okafor"))


def test_two_desks_edit_one_member(new_club):
    club = new_club(2)
    key, opened = club.key(ANA), club.shown(f"people/{club.key(ANA)}/")
    club.person(ANA, rating=2200, tag="Senior")
    club.post(f"people/{key}/", **opened | {"note": "Has the keys"})
    assert (club.member(ANA).rating, club.member(ANA).note) == (2200, "Has the keys")
    page = club.post(f"people/{key}/", **opened | {"rating": 1000})
    assert page.status_code == 409 and "is now: 2200" in text(page)


def test_a_retired_member_is_folded_away_and_can_come_back(new_club):
    club = new_club(4)
    club.play()
    club.person(ANA, "status/", retire="")
    assert ANA in soup(club.get()).select_one("#night details").text and games(club, ANA) == 2
    club.person(ANA, "status/", back="")
    assert club.member(ANA).status == "active"


def test_a_guest_becomes_a_member_with_their_games_and_nobodys_rating_moves(new_club):
    for admit in (lambda c: c.person(ZED, "status/", admit=""), lambda c: c.list(f"{ZED} 1800")):
        club = new_club(3)
        night = club.tick([ANA, BEN, CLEO], system="club-dutch", players=f"{ZED} 1500").play(2)
        keys = [player.member_key for player in night.event.players.values()]
        before = [load_records(club.club).rating(key) for key in keys]
        assert names(Directory(club.club).guests) == [ZED]
        admit(club)
        assert club.member(ZED).start_rating == 1500 and games(club, ZED) == 2
        assert [load_records(club.club).rating(key) for key in keys] == before
        club.undo()
        assert names(Directory(club.club).guests) == [ZED]


def test_merging_gives_one_member_all_the_games_and_is_undone_as_one(new_club):
    club = new_club(4)
    club.play([ANA, BEN], rounds=1)
    second = club.play([CLEO, BEN], rounds=1)
    club.play([BEN], guests=[ZED], rounds=1)
    club.person(CLEO, birth_date="1990")
    club.person(ZED, "merge/", into=club.key(CLEO))
    club.person(CLEO, "merge/", into=club.key(ANA))
    assert games(club, ANA) == 3 and club.member(ANA).birth_date == "1990"
    assert names(Directory(club.club).by_key.values()) == [ANA, BEN, DEV]
    assert "Undo it in" in second.post("undo/", revisions=second.tournament.revision).said
    club.undo()
    assert (games(club, ANA), games(club, CLEO), club.member(ANA).birth_date) == (1, 2, "")


def test_two_who_played_in_one_round_are_not_merged(new_club):
    club = new_club(4)
    club.play()
    assert "they are two people" in club.person(ANA, "merge/", into=club.key(DEV)).said
    assert "someone else" in club.person(ANA, "merge/", into=club.key(ANA)).said


def test_merging_within_a_ladder_drops_an_unused_entry_or_says_that_two_lines_stay(new_club):
    club = new_club(4)
    ladder = club.tick([ANA, BEN], system="keizer").play(1)
    ladder.post("players/", players="Anna Ruis")
    club.person("Anna Ruis", "merge/", into=club.key(ANA))
    assert set(ladder.points()) == {ANA, BEN}
    club.tick([BEN], players="A Ruiz").play(1)
    assert "keep two lines" in club.person("A Ruiz", "merge/", into=club.key(ANA)).said
    club.tick([ANA, CLEO]).play(1)
    assert games(club, ANA) == 3 and len(ladder.event.current.tables) == 1


def test_the_limits_are_refused_aloud(new_club, monkeypatch):
    club = new_club(3)
    club.play(guests=[ZED])
    monkeypatch.setattr(models, "MAX_MEMBERS", 3)
    monkeypatch.setattr(models, "MAX_TOURNAMENTS", 1)
    assert "at most 3 members" in club.person(ZED, "status/", admit="").said
    club.person(CLEO, "merge/", into="nobody")
    monkeypatch.setattr(models, "MAX_MEMBERS", 4)
    assert "at most 1 tournaments" in text(club.send([ANA, BEN]))
    assert models.Tournament.objects.count() == 1
