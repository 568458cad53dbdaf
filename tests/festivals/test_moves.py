"""A move is stored, so whoever has moved is one person whatever happens to their details."""

import json

import pytest

from festivals.actions.create import NewSection, create
from festivals.files import write_event
from festivals.models import Festival, Move, Section
from tests.festivals.day import SCHOOL, Day
from tests.festivals.test_changing import ANA, move, names
from tests.festivals.test_files import upload
from tests.night import NAMES, text
from tournaments.actions.entrants.players import Roster
from tournaments.display.fees import fee_totals
from tournaments.models import Entrant, Player, Stage, Tournament

THREE = {"A": 4, "B": 4, "C": 4}


def listed(day):
    overview = day.overview
    return {part.name: [c.name for c in part.entrants] for part in overview.parts}


def sections_with(day, name):
    return [section for section, entrants in listed(day).items() if name in entrants]


def edit(night, old_name, **details):
    night.post(f"players/{night.competitor(old_name).player.pk}/", **details)


def test_someone_who_is_renamed_after_a_move_is_one_player_and_can_move_back(new_day):
    day = new_day()
    day.play()
    move(day, ANA, "Open", "Juniors")
    edit(day.section("Juniors"), ANA, name="Anna Lopez", club="Oak")
    for page in (day.get("players/"), day.public("players/")):
        assert (text(page).count(ANA), text(page).count("Anna Lopez")) == (0, 1)
    move(day, "Anna Lopez", "Juniors", "Open")
    assert day.section("Open").points()["Anna Lopez"] == 1
    assert sections_with(day, "Anna Lopez") == ["Open"] and not Move.objects.exists()


def test_a_namesake_is_not_taken_for_someone_who_left_or_moved(new_day):
    day = new_day(THREE)
    day.section("C").post("players/", players=ANA)
    edit(day.section("A"), ANA, name=ANA, paid="off")
    day.section("A").play(1).set_status(ANA, "left")
    assert sections_with(day, ANA) == ["A", "C"]
    for section in "AC":
        edit(day.section(section), ANA, name=ANA, club="Oak")
    day.section("A").set_status(ANA, "here")
    move(day, ANA, "A", "B")
    assert sections_with(day, ANA) == ["B", "C"]
    assert day.overview.moved_to(day.section("A").competitor(ANA)).name == "B"


def test_moves_survive_undo_redo_and_the_file(new_day):
    day = new_day(THREE)
    day.play()
    move(day, ANA, "A", "B")
    day.play()
    before = write_event(day.overview)
    move(day, ANA, "B", "C")
    after = write_event(day.overview)
    assert sections_with(day, ANA) == ["C"]
    day.undo()
    assert write_event(day.overview) == before and sections_with(day, ANA) == ["B"]
    day.undo()
    assert write_event(day.overview) == after
    copy = Day(upload(after.encode()).url.split("/")[2])
    assert listed(copy) == listed(day) and write_event(copy.overview) == after
    move(copy, ANA, "C", "A")
    assert sections_with(copy, ANA) == ["A"] and copy.section("A").points()[ANA] == 1


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        ({"section": 1, "entrant": 1}, "listed twice"),
        ({"section": 1, "entrant": 99}, "Nobody in the file has the id 99"),
        ({"section": 3, "entrant": 1}, "moves[0].records[2].section"),
    ],
)
def test_a_file_with_an_impossible_move_is_refused(new_day, record, cause):
    day = new_day()
    day.play()
    move(day, ANA, "Open", "Juniors")
    saved = json.loads(write_event(day.overview))
    saved["moves"][0]["records"].append(record)
    assert cause in text(upload(json.dumps(saved).encode()))
    assert Festival.objects.count() == 1


def test_a_move_follows_a_merge_and_a_return_at_the_old_desk(new_day):
    day = new_day(THREE)
    day.section("A").play(1)
    move(day, ANA, "A", "B")
    day.post(f"sections/{day.part('B').slug}/merge/", into=day.part("C").slug)
    assert sections_with(day, ANA) == ["C"]
    day.section("A").set_status(ANA, "here")
    assert sections_with(day, ANA) == ["A", "C"]
    day.section("C").set_status(ANA, "left")
    assert sections_with(day, ANA) == ["A"]


def test_a_team_that_moves_is_listed_once_and_pays_once(db):
    def section(name):
        rosters = [
            Roster(Entrant(name=team), [Player(name=f"{team} {n}", paid="yes") for n in "XY"])
            for team in (f"{name} Lions", f"{name} Bears")
        ]
        tournament = Tournament(boards=2, fee="£5")
        return NewSection(Section(name=name), tournament, [Stage(system="club-dutch")], rosters)

    day = Day(create(Festival(name="Cup"), [section("East"), section("West")]).container.slug)
    day.play()
    for source, target in (("East", "West"), ("West", "East")):
        move(day, "East Lions", source, target)
        assert sections_with(day, "East Lions") == [target]
        page = text(day.public("players/"))
        assert page.count("East Lions X") == page.count("East Lions Y") == 1
        assert fee_totals(*(part.event for part in day.overview.parts)).received == "£20"


def test_the_lists_section_and_the_tag_made_from_it_follow_a_move_or_merge(db):
    day = Day.from_list(SCHOOL, later="")
    edit(day.section("U8"), NAMES[1], name=NAMES[1], section="U8", tag="Year 3")
    move(day, ANA, "U8", "U12")
    day.post(f"sections/{day.part('U8').slug}/merge/", into=day.part("U10").slug)
    moved = [day.section("U12").competitor(ANA), *map(day.section("U10").competitor, NAMES[1:3])]
    found = [(each.player.section, each.player.tag) for each in moved]
    assert found == [("U12", "U12"), ("U10", "Year 3"), ("U10", "U10")]


def test_half_points_are_refused_aloud_by_a_format_without_byes(new_day):
    day = new_day(system="arena")
    day.start()
    before = write_event(day.overview)
    assert "gives no points for missed rounds" in move(day, ANA, "Open", "Juniors", missed="half")
    assert write_event(day.overview) == before
    move(day, ANA, "Open", "Juniors", missed="zero")
    assert ANA in names(day, "Juniors")


def test_another_fee_is_shown_before_a_move_or_merge_and_said_after(new_day):
    day = new_day(THREE)
    fees = {"A": "£5", "B": "£7.50", "C": "5.00"}
    day.post("entries/", **{f"fee_{day.part(name).slug}": fee for name, fee in fees.items()})
    day.post("entries/paid/", paid=(ana := day.section("A").competitor(ANA).id))
    assert text(day.get(f"players/{ana}/move/")).count("Fee there") == 1
    assert "B, where the fee is £7.50 C" in text(day.get(f"sections/{day.part('A').slug}/"))
    assert "fee" not in move(day, NAMES[1], "A", "C")
    assert move(day, NAMES[2], "A", "B").endswith("The fee is £7.50 in B, and was £5 in A.")
    said = day.post(f"sections/{day.part('A').slug}/merge/", into=day.part("B").slug).said
    assert said.endswith(f"£5 in A. Still ticked as paid, so settle the difference: {ANA}.")
