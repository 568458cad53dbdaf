import pytest

from pairing.tiebreaks import CATALOGUE, PRESETS
from tests.night import soup, text
from tournaments.models import Match, Stage, Tournament
from tournaments.text.tiebreak_meanings import MEANINGS

TEAMS = "\n".join(f"Team {t}:\n{t}na {1900 - n}\n{t}en {1800 - n}" for n, t in enumerate("ABCD"))


def press(page, **changes):
    """Sends the page's form as a browser would, with a button or other choices."""
    values = {}
    for control in soup(page).select("#chosen [name=tiebreak], #chosen select"):
        chosen = control.select_one("[selected]") or control
        values.setdefault(control["name"], []).append(chosen["value"])
    return page.client.post(page.request["PATH_INFO"], values | changes)


def saved(night, stage=0):
    return night.event.phases[stage].stage.tiebreaks


def offered(page, button):
    return [each["value"] for each in soup(page).select(f"[name={button}]")]


def test_every_tie_break_is_explained():
    assert MEANINGS.keys() == CATALOGUE.keys()


def test_a_list_is_built_step_by_step_and_stored_only_when_saved(new_night):
    night = new_night(4).play()
    page = night.get("tiebreaks/")
    assert offered(page, "preset") == ["club", "fide-swiss", "round-robin", "us-chess"]
    assert "BC" not in offered(page, "add")
    page = press(press(press(press(page, preset="us-chess"), remove=1), add="BH"), up=4)
    assert "Not saved yet" in text(page)
    assert saved(night) == list(PRESETS["club"])
    press(page, save="", **{"options-3": ["/M1", "/P", ""]})
    assert saved(night) == ["SOLK", "CUM", "BH/M1/P", "CUMOPP"]
    assert "BH-M1-P" in text(night.play().public("print/standings/"))


def test_saving_keeps_every_modifier_of_an_imported_list(new_night):
    night = new_night(TEAMS, boards=2)
    unusual = ["BH:GP/M7/P/F", "KS:MP/L-9", "SSSC/K40", "TPN/R", "PS/C5"]
    Stage.objects.update(tiebreaks=unusual)
    Tournament.objects.update(epoch="imported")
    page = night.get("tiebreaks/")
    assert offered(page, "preset") == ["team-swiss", "team-round-robin"]
    press(page, save="", add="BC")
    assert saved(night) == [*unusual, "BC"]


@pytest.mark.parametrize(
    ("codes", "message"),
    [
        (["XYZ"], "“XYZ” is not a tie-break"),
        (["BC"], "“BC” is not a tie-break for this event"),
        (["WIN/C1"], "is not a tie-break"),
        (["BH", "SB", "BH"], "Buchholz is in the list twice"),
        ([f"BH/C{n}" for n in range(1, 14)], "at most 12"),
    ],
)
def test_a_bad_list_is_refused(new_night, codes, message):
    night = new_night(4)
    assert message in text(night.post("tiebreaks/", tiebreak=codes, save=""))
    assert saved(night) == list(PRESETS["club"])


def test_a_draft_stays_current_when_the_list_changes(new_night):
    night = new_night(4)
    night.post("tiebreaks/", save="")
    assert saved(night) == []
    assert night.event.phase.draft and not night.event.phase.draft_is_stale


def test_buchholz_in_a_round_robin_and_ratings_for_the_unrated_come_with_notes(new_night):
    night = new_night("Ana 1500\nBen 1400\nCy", system="round-robin")
    night.post("tiebreaks/", tiebreak=["BH", "ARO", "SB"], save="")
    assert [note.text for note in soup(night.get("tiebreaks/")).select("#chosen .caution")] == [
        "It separates nobody in a finished round robin, and FIDE disallows it there.",
        "It is dropped for everyone while Cy has no rating.",
    ]


def level_match(night):
    for board in night.start_round().tables[0].boards:
        night.enter(board, "10")


def test_a_team_knockouts_list_is_fixed_once_it_has_settled_a_match(new_night):
    night = new_night(TEAMS, boards=2, system="knockout")
    assert "cannot be used" in text(night.post("tiebreaks/", tiebreak=["BH"], save=""))
    night.post("tiebreaks/", tiebreak=["TBR"], save="")
    assert offered(night.get("tiebreaks/"), "add") == ["BC", "BBE"]
    level_match(night)
    assert night.event.current.tables[0].settled_by == "Top board results"
    assert "can no longer change" in text(night.get("tiebreaks/"))
    assert "Team A – Team D was settled" in text(night.post("tiebreaks/", tiebreak="BC", save=""))
    assert saved(night) == ["TBR"]


def test_a_new_list_cannot_overturn_a_decider(new_night):
    night = new_night(TEAMS, boards=2, system="knockout")
    night.post("tiebreaks/", save="")
    level_match(night)
    Match.objects.filter(table=1).update(decider="lots", decider_winner="b")
    Tournament.objects.update(epoch="decided")
    assert "was settled" in text(night.post("tiebreaks/", tiebreak="BC", save=""))
    assert night.event.current.tables[0].winner.competitor.name == "Team D"


def test_a_team_playoff_has_a_list_of_its_own(new_night):
    night = new_night(TEAMS, boards=2, qualifiers=2)
    press(night.get("tiebreaks/playoff/"), remove=1, save="")
    assert (saved(night), saved(night, 1)) == (list(PRESETS["team-swiss"]), ["TBR", "BBE"])


def test_a_knockout_of_individuals_has_nothing_to_choose(new_night):
    night = new_night(4, system="knockout")
    assert "needs no list" in text(night.get("tiebreaks/"))
    assert night.get("tiebreaks/playoff/").status_code == 302
