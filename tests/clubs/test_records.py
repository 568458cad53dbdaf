"""Club ratings and placings, as they follow from the games."""

from datetime import date
from fractions import Fraction

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from clubs.actions.ratings import set_rated
from clubs.models import StoredDigest
from clubs.records import load_records
from clubs.records.loading import forget_records
from containers.write import writing
from tests.night import name_of
from tournaments.actions.write import RefusedError
from tournaments.formats import FORMATS
from tournaments.models import Friendly, Game

ANA, BEN, CLEO, DEV = map(name_of, range(1, 5))
# Ana starts on 1990 and Ben on 1980, so she is expected to score 0.5144.
WON, LOST = 19.42, -20.58


def ratings(club):
    records = load_records(club.club)
    return {member.name: records.rating(member.key) for member in club.club.members.all()}


def games(club, name):
    return load_records(club.club).games_of(club.member(name).key)


def placing(club, name):
    return load_records(club.club).placings_of(club.member(name).key)[-1][1]


def one_game(club, **options):
    night = club.night([ANA, BEN], stage={"planned_rounds": 1}, **options)
    return night.play()


def correct(night, number=1):
    board = night.event.sheet(number).boards[0]
    assert night.enter(board, board.game.result[::-1], confirmed=1).status_code == 200


def test_a_game_shows_its_change_and_a_new_rating_is_provisional(new_club):
    club = new_club(3)
    one_game(club)
    (game,) = games(club, ANA)
    assert (game.change_text, game.k, game.score) == ("+19.4", 40, 1)
    assert (game.rating_before, game.opponent_rating) == (1990, 1980)
    assert game.opponent == club.member(BEN).key
    assert {name: each.text for name, each in ratings(club).items()} == {
        ANA: "2009?",
        BEN: "1961?",
        CLEO: "1970?",
    }


def test_a_correction_flows_through_later_nights_and_so_does_its_undo(new_club):
    club = new_club(2)
    first = one_game(club)
    one_game(club)
    before = ratings(club)
    correct(first)
    assert games(club, ANA)[1].rating_before == pytest.approx(1990 + LOST, abs=0.01)
    first.post("undo/", revisions=first.tournament.revision)
    assert ratings(club) == before


def test_an_unrated_tournament_keeps_its_games_and_changes_no_rating(new_club):
    club = new_club(2)
    night = one_game(club)
    set_rated(club.actor, {night.tournament.pk: False})
    assert [(game.score, game.change) for game in games(club, ANA)] == [(1, None)]
    assert ratings(club)[ANA].exact == 1990
    club.undo()
    assert ratings(club)[ANA].exact == pytest.approx(1990 + WON, abs=0.01)


def test_a_deleted_tournament_counts_again_when_it_is_restored(new_club):
    club = new_club(2)
    night = one_game(club)
    night.post("delete/")
    assert (ratings(club)[ANA].games, games(club, ANA)) == (0, [])
    night.post("restore/")
    assert ratings(club)[ANA].games == 1


@pytest.mark.parametrize("result", ["+-", "--", "WL", "PP"])
def test_forfeits_postponed_games_and_those_marked_unrated_do_not_count(new_club, result):
    club = new_club(2)
    night = club.night().play(1, result)
    assert night.event.current.boards[0].game.result == result
    assert [each.games for each in ratings(club).values()] == [0, 0]


def test_a_friendly_game_does_not_count(new_club):
    club = new_club(5)
    night = club.night(stage={"system": "round-robin"})
    night.start_round()
    night.set_status(name_of(5), "left")
    white, black = (night.competitor(name).player.pk for name in (ANA, BEN))
    night.post("rounds/1/friendlies/", white=white, black=black)
    game = Friendly.objects.get().pk
    night.post("rounds/1/friendlies/result/", game=game, expected="??", result="10")
    assert Friendly.objects.get().result == "10"
    assert (games(club, ANA), ratings(club)[BEN].games) == ([], 0)


def test_a_playoffs_games_are_rated_and_it_gives_the_places(new_club):
    club = new_club(2)
    night = club.tick([ANA, BEN], system="round-robin", qualifiers=2).play()
    assert not load_records(club.club).tournaments[0].is_complete
    night.post("playoff/start/")
    (board,) = night.start_round().boards
    night.enter(board, "10" if board.white.name == BEN else "01")
    assert [(game.round, game.score, game.k) for game in games(club, BEN)] == [
        (1, 0, 40),
        (2, 1, 40),
    ]
    assert (placing(club, BEN).place, placing(club, ANA).place) == (1, 2)
    assert load_records(club.club).tournaments[0].is_complete


def test_a_merge_flows_through_and_so_does_its_undo(new_club):
    club = new_club(3)
    club.play([ANA, BEN], rounds=1)
    club.play([ANA, CLEO], rounds=1)
    before = ratings(club)
    club.person(CLEO, "merge/", into=club.key(BEN))
    assert [game.rating_before for game in games(club, BEN)] == pytest.approx(
        [1980, 1980 - WON], 1e-5
    )
    club.undo()
    assert ratings(club) == before


@pytest.mark.parametrize("action", ["status/", "erase/"])
def test_nobodys_rating_moves_when_a_guest_joins_or_is_erased(new_club, action):
    club = new_club(1)
    for _week in range(2):
        club.tick([ANA], players="Gus Guest 1700", system="club-dutch", planned_rounds=1).play()
    before = ratings(club)[ANA]
    assert games(club, ANA)[0].opponent_rating == 1700
    club.person("Gus Guest", action, confirmed="", admit="")
    assert club.club.members.count() == 2 and ratings(club)[ANA] == before


def test_a_guest_is_rated_from_the_starting_value(new_club):
    club = new_club(1, starting_rating=1590)
    club.night(guests=["Gus Guest"]).play()
    (game,) = games(club, ANA)
    assert (game.opponent_rating, game.change_text) == (1590, "+3.6")


def test_rounds_are_rated_by_their_dates(new_club):
    club = new_club(2)
    for day in (20, 6):
        club.play(rounds=1, name=str(day), timetable=[f"2026-01-{day:02}"])
    assert [(game.tournament.name, game.day) for game in games(club, ANA)] == [
        ("6", date(2026, 1, 6)),
        ("20", date(2026, 1, 20)),
    ]
    assert games(club, ANA)[0].rating_before == 1990


@pytest.mark.parametrize("system", [k for k, each in FORMATS.items() if each.allows_individuals])
def test_every_format_rates_each_game_that_was_played(new_club, system):
    club = new_club(4)
    club.night(stage={"system": system}).play()
    played = Game.objects.filter(result__in=["10", "01"]).count()
    found = ratings(club)
    assert sum(each.games for each in found.values()) == 2 * played > 0
    assert sum(each.exact for each in found.values()) == pytest.approx(1990 + 1980 + 1970 + 1960)
    assert {game.rating_before for game in games(club, ANA)} == {1990}
    assert placing(club, ANA).score == found[ANA].games
    assert not load_records(club.club).tournaments[0].is_complete
    assert placing(club, ANA).level_place == 1


def test_a_team_player_has_the_teams_place_and_their_own_games(new_club):
    club = new_club(5)
    night = club.teams([[ANA, DEV, name_of(5)], [BEN, CLEO]], boards=2)
    for board in night.start_round().boards:
        winner = {ANA, DEV} & {board.white.name}
        night.enter(board, "10" if winner else "01")
    assert [(placing(club, n).place, placing(club, n).score) for n in (DEV, CLEO)] == [
        (1, 1),
        (2, 0),
    ]
    assert games(club, DEV)[0].opponent == club.member(CLEO).key
    assert load_records(club.club).placings_of(club.member(name_of(5)).key) == []


def test_bughouse_gives_places_and_no_ratings(new_club):
    club = new_club(4)
    club.teams([[ANA, DEV], [BEN, CLEO]], boards=2, variant="bughouse").play()
    assert [placing(club, name).score for name in (ANA, DEV, BEN, CLEO)] == [1, 1, 0, 0]
    assert [each.games for each in ratings(club).values()] == [0] * 4


def test_a_bye_is_in_the_score_and_someone_who_never_came_has_no_placing(new_club):
    club = new_club(4)
    night = club.night(stage={"planned_rounds": 1})
    night.set_status(BEN, "away")
    night.play(1, "==")
    records = load_records(club.club)
    assert (placing(club, DEV).place, placing(club, DEV).score) == (1, 1)
    assert (placing(club, ANA).level_place, placing(club, ANA).score) == (2, Fraction(1, 2))
    assert records.placings_of(club.member(BEN).key) == []
    assert records.tournaments[0].is_complete


def test_what_a_refused_write_read_is_not_kept(new_club):
    club = new_club(2)
    night = one_game(club)
    with pytest.raises(RefusedError), writing(club.actor, "test") as write:
        write.update(night.tournament.tie, rated=False)
        write.update(write.container, revision=write.container.revision + 1)
        assert ratings(club)[ANA].games == 0
        raise RefusedError
    club.night()
    assert ratings(club)[ANA].games == 1


def cold_queries(club):
    forget_records()
    with CaptureQueriesContext(connection) as queries:
        load_records(club.club)
    assert all(query["sql"].startswith("SELECT") for query in queries)
    return len(queries)


def test_a_fresh_process_reads_stored_digests_and_never_an_old_one(transactional_db, new_club):
    club = new_club(2)
    first = club.play(rounds=1)
    with_one = cold_queries(club)
    one_game(club)  # never finished, so it is stored with the club's next change
    club.play(rounds=1)
    assert cold_queries(club) == with_one
    first.post("reopen/")
    correct(first)
    assert cold_queries(club) > with_one
    corrected = ratings(club)
    assert games(club, ANA)[0].score == 0
    StoredDigest.objects.all().delete()
    cold_queries(club)
    assert ratings(club) == corrected
