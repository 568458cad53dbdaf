import pytest

from tests.night import Night, soup, text
from tests.tournaments.formats.test_teams import team_list
from tournaments.actions.write import Actor, writing
from tournaments.display.prize_giving import prizes_of
from tournaments.formats import FORMATS
from tournaments.forms.merging import OPENED
from tournaments.models import PrizeRuling

pytestmark = pytest.mark.django_db

FIELD = """Name,Rating,School,Sex,Born,Category
Ana Ruiz,1800,North,F,1970-02-01,
Ben Okafor,1600,South,M,2014-01-01,"Novice, Local"
Cleo Marsh,1390,North,F,2013-12-31,
Dev Patel,,south,M,2016-06-07,novice
"""


def create(**form):
    return Night.create(FIELD, system="round-robin", starts_on="2026-03-01", **form)


@pytest.fixture
def night():
    """Ana, Ben, Cleo and Dev have 3, 2, 1 and 0 points."""
    return create().play(3)


def places(*cash, trophies=0):
    fields = {f"cash_{n}": amount for n, amount in enumerate(cash, 1)}
    return fields | {f"trophy_{n}": "Cup" for n in range(1, trophies + 1)}


def add(night, *cash, trophies=0, **conditions):
    answer = night.post("prizes/new/", **places(*cash, trophies=trophies), **conditions)
    assert answer.status_code == 302, soup(answer).select(".errorlist")
    return night.event.prizes[-1].pk


def awards(page):
    """Place, name and winnings, for each category."""
    return [
        [" ".join(" ".join(b.text for b in row.select("b")).split()) for row in each.select("li")]
        for each in soup(page).select(".prize")
    ]


def shown(night):
    return awards(night.public("prizes/"))


def overrule(night, pk, item, winner):
    seen = soup(night.get(f"prizes/{pk}/overrule/")).select_one("[name=seen]")["value"]
    return night.post(f"prizes/{pk}/overrule/", item=item, winner=winner, seen=seen)


def undo(night, revision=None):
    return night.post("undo/", revisions=revision or night.tournament.revision)


def test_the_finished_desk_links_to_the_prizes(night):
    add(night, "£100")
    night.post("finish/")
    link = soup(night.get()).select_one(f'.afterwards a[href="{night.url}manage/prizes/"]')
    assert link.text == "Prizes and certificates"
    assert "£100" in text(night.client.get(link["href"]))


def test_players_see_the_list_before_there_are_winners():
    night = create()
    add(night, "£100", "12,50", trophies=1)
    page = night.public("prizes/")
    assert "Overall 1st £100 + Cup · 2nd £12.50" in text(page)
    assert "The prize fund is £112.50." in text(page)
    assert awards(page) == [[]]
    assert soup(night.public("standings/")).select_one("#onward a").text.strip() == "Prizes"


@pytest.mark.parametrize(
    ("conditions", "title", "names"),
    [
        ({"rating_under": 1800}, "Rated under 1800", "Ben Cleo Dev"),
        ({"rating_under": 1600, "unrated": "never"}, "Rated under 1600, not unrated", "Cleo"),
        ({"rating_from": 1390, "rating_under": 1601}, "Rated 1390 to 1600", "Ben Cleo"),
        ({"unrated": "only"}, "Unrated", "Dev"),
        ({"age_to": 12}, "U12", "Ben Dev"),
        ({"age_from": 11, "age_to": 13}, "Aged 11 to 13", "Ben Cleo"),
        ({"age_from": 56}, "Aged 56 and over", "Ana"),
        ({"sex": "w", "age_to": 13}, "Girls, U13", "Cleo"),
        ({"tag": "NOVICE"}, "NOVICE", "Ben Dev"),
        ({"club": "south", "name": "Best local"}, "Best local", "Ben Dev"),
    ],
)
def test_every_kind_of_category(night, conditions, title, names):
    add(night, trophies=4, **conditions)
    page = night.public("prizes/")
    assert soup(page).select_one(".prize h3").text == title
    assert [row.split()[1] for row in awards(page)[0]] == names.split()
    assert "Not awarded: " in text(page)


def test_winners_follow_a_correction_and_are_provisional_until_the_finish(night):
    add(night, 100, 50, trophies=1)
    add(night, 60, rating_under=1800)
    assert shown(night) == [["1st Ana Ruiz 100 + Cup", "2nd Cleo Marsh 50"], ["1st Ben Okafor 60"]]
    boards = (board for sheet in night.event.sheets for board in sheet.boards)
    top = next(b for b in boards if {b.white.name, b.black.name} == {"Ana Ruiz", "Ben Okafor"})
    night.enter(top, top.game.result[::-1], confirmed="on")
    assert shown(night) == [["1st Ben Okafor 100 + Cup", "2nd Ana Ruiz 50"], ["1st Cleo Marsh 60"]]
    assert "Provisional" in text(night.public("prizes/"))
    night.post("finish/")
    assert "Provisional" not in text(night.public("prizes/"))
    assert soup(night.get()).select_one(f"main a[href='{night.url}manage/prizes/']")


def test_each_amount_has_its_working():
    night = create().play(3, "==")
    add(night, "€100")
    add(night, 80, unrated="only")
    payments = prizes_of(night.event).payments
    assert [payment.amount for payment in payments] == ["€33.34", "€33.33", "€33.33", "€80"]
    assert payments[1].working == (
        "Overall 1st (€100), shared by 3 of the 4 who are level (€100 ÷ 3), "
        "because an even split would pay some more than they could win without the others."
    )
    assert all(payment.working in text(night.public("prizes/")) for payment in payments)
    assert "Total €180" in text(night.get("prizes/cash/"))


def test_hort_and_tie_break():
    night = Night.create(4, planned_rounds=2).play(1)
    night.start_round()
    for board in night.event.current.boards:
        names = board.white.name, board.black.name
        night.enter(board, "==" if "Ana Ruiz" in names else "10")
    with writing(Actor(night.tournament, "organiser"), "tiebreaks") as write:
        write.update(write.event.phase.stage, tiebreaks=["TPN"])
    add(night, 100, 60)
    assert shown(night) == [["1st= Ana Ruiz 80", "1st= Ben Okafor 80"]]
    night.post("prizes/rules/", prize_sharing="hort")
    assert shown(night) == [["1st= Ana Ruiz 90", "1st= Ben Okafor 70"]]
    working = "half of Overall 2nd (60) by tie-break, and half of an equal share of 80 (160 ÷ 2)."
    assert working in text(night.public("prizes/"))
    night.post("prizes/rules/", prize_sharing="none")
    assert shown(night) == [["1st Ana Ruiz 100", "2nd Ben Okafor 60"]]


def test_one_trophy_each_by_the_order_of_the_list_or_several(night):
    overall, women = add(night, trophies=1), add(night, trophies=1, sex="w")
    assert shown(night) == [["1st Ana Ruiz Cup"], ["1st Cleo Marsh Cup"]]
    for _repeated in range(2):
        night.post(f"prizes/{women}/move/", above=overall)
        assert shown(night) == [["1st Ana Ruiz Cup"], ["1st Ben Okafor Cup"]]
    night.post("prizes/rules/", prize_sharing="equal", several_trophies="on")
    assert shown(night) == [["1st Ana Ruiz Cup"]] * 2


def test_a_trophy_that_nothing_decides_is_left_to_the_organiser():
    night = Night.create(2, system="round-robin").play(1, "==")
    pk = add(night, trophies=1)
    assert text(night.get("prizes/ceremony/")).count("the organiser decides on the trophy") == 2
    overrule(night, pk, "1-trophy", night.competitor("Ben Okafor").id)
    assert shown(night) == [["1st Ben Okafor Cup"]]


def test_a_school_prize_adds_up_its_best_eligible_players(night):
    pk = add(night, 30, trophies=2, counted=2, age_to=14)
    assert shown(night) == [["1st South 30 + Cup", "2nd North Cup"]]
    assert "Ben Okafor 2, Dev Patel 0." in text(night.public("prizes/"))
    overrule(night, pk, "1-trophy", "north")
    assert shown(night) == [["1st North Cup", "2nd South 30 + Cup"]]


def test_an_overruled_prize_is_labelled_and_the_rest_move_on(night):
    pk = add(night, 100, 50, 20)
    night.post("finish/")
    before, cleo = shown(night), night.competitor("Cleo Marsh").id
    assert "Cleo Marsh" in overrule(night, pk, "1-cash", cleo).said
    assert shown(night) == [["1st Cleo Marsh 100", "2nd Ana Ruiz 50", "3rd Ben Okafor 20"]]
    assert text(night.public("prizes/")).count("Organiser’s decision") == 1
    assert "Nobody takes two cash prizes" in overrule(night, pk, "2-cash", cleo).said
    stale = night.post(f"prizes/{pk}/overrule/", item="1-cash", winner="-", seen="")
    assert "another desk" in stale.said
    undo(night)
    assert shown(night) == before
    overrule(night, pk, "3-cash", "-")
    assert "Not awarded: 3rd, 20 (Organiser’s decision)" in text(night.public("prizes/"))
    night.post(f"prizes/{pk}/overrule/", item="3-cash", take_back="", seen="3-cash:")
    assert shown(night) == before


def test_a_ruling_goes_with_its_place_and_comes_back_with_undo(night):
    pk = add(night, 100, 50)
    added = night.tournament.revision
    overrule(night, pk, "2-cash", night.competitor("Dev Patel").id)
    ruled = shown(night)
    assert "a later change depends on it" in undo(night, added).said
    for path, fields in ((f"prizes/{pk}/", places(100)), (f"prizes/{pk}/remove/", {})):
        night.post(path, **fields)
        assert not PrizeRuling.objects.exists()
        undo(night)
        assert shown(night) == ruled


def test_a_leaver_is_marked_and_can_be_passed_over(night):
    add(night, 100)
    night.set_status("Ana Ruiz", "left")
    assert "Left early" in text(night.get("prizes/"))
    night.post("prizes/pass-over/", who=night.competitor("Ana Ruiz").id)
    assert shown(night) == [["1st Ben Okafor 100"]]
    assert "no prize goes to: Ana Ruiz." in text(night.public("prizes/"))
    night.post("prizes/pass-over/", who=night.competitor("Ana Ruiz").id, allow="")
    assert shown(night) == [["1st Ana Ruiz 100"]]


def test_nobody_is_both_given_a_prize_and_passed_over(night):
    pk = add(night, 100)
    cleo, dev = (night.competitor(name).id for name in ("Cleo Marsh", "Dev Patel"))
    night.post("prizes/pass-over/", who=cleo)
    assert "Take that back first" in overrule(night, pk, "1-cash", cleo).said
    overrule(night, pk, "1-cash", dev)
    assert "Take that back first" in night.post("prizes/pass-over/", who=dev).said
    assert shown(night) == [["1st Dev Patel 100"]]
    assert "no prize goes to: Cleo Marsh." in text(night.public("prizes/"))


def test_someone_who_never_played_wins_nothing():
    night = Night.create(FIELD, later=True)
    night.set_status("Dev Patel", "away")
    add(night.play(1), trophies=1, unrated="only")
    assert shown(night) == [[]]
    assert "Dev" not in text(night.get("prizes/certificates/", **{"for": "everyone"}))


def test_the_desk_names_those_whom_a_missing_detail_keeps_out():
    night = Night.create(2)
    add(night, 5, age_to=12)
    assert "cannot win a prize for an age: Ana Ruiz, Ben Okafor." in text(night.get("prizes/"))


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({}, "Give first place"),
        (places(10, 20), "cannot pay more"),
        (places(10, "", 5), "no gaps"),
        (places("ten"), "Write an amount"),
        (places("€10", "$5"), "The prizes are in €"),
        (places(10, 5) | {"trophy_2": "Cup"}, "each place above it"),
        (places(10) | {"rating_from": 1800, "rating_under": 1800}, "must be lower"),
        (places(10) | {"age_from": 13, "age_to": 12}, "cannot be higher"),
        (places(10) | {"unrated": "only", "rating_under": 1000}, "no rating limit"),
    ],
)
def test_a_bad_prize_is_refused_and_nothing_typed_is_lost(fields, cause):
    night = Night.create(2, later=True)
    answer = night.post("prizes/new/", name="Mine", **fields)
    assert (answer.status_code, night.event.prizes) == (422, [])
    assert cause in text(answer)
    assert soup(answer).select_one("[name=name]")["value"] == "Mine"


def test_a_repeated_request_adds_one_prize_and_the_list_has_a_limit():
    night = Night.create(2, later=True)
    for name in "aabcde":
        add(night, *[5] * 20, name=name)
    assert len(night.event.prizes) == 5
    assert "at most 100 cash prizes" in text(night.post("prizes/new/", **places(1)))


def test_the_history_says_which_prize():
    night = Night.create(2, later=True)
    add(night, "£100", 50, trophies=1)
    night.post(f"prizes/{add(night, 5, name='Best game')}/remove/")
    add(night, 20, 10, 10, 10)
    history = text(night.get("history/"))
    assert "A prize is added: £100 + Cup, £50." in history
    assert "A prize is added: £20, 3 × £10." in history
    assert "A prize is removed: Best game." in history


def test_two_desks_edit_one_prize(night):
    pk = add(night, 100, 50)
    opened = {OPENED: soup(night.get(f"prizes/{pk}/")).select_one(f"[name={OPENED}]")["value"]}
    night.post(f"prizes/{pk}/", **places(120, 50), **opened)
    night.post(f"prizes/{pk}/", **places(100, 60), **opened)
    assert night.event.prizes[0].places == [[12000, ""], [6000, ""]]
    assert night.post(f"prizes/{pk}/", **places(130, 50), **opened).status_code == 409


def test_juniors_have_full_names_only_on_the_organisers_paper(night):
    with writing(Actor(night.tournament, "organiser"), "settings") as write:
        write.update(write.tournament, short_names=True)
    pk = add(night, 10, trophies=1, age_to=12)
    add(night, trophies=1, counted=2)
    overrule(night, pk, "1-trophy", night.competitor("Dev Patel").id)
    public = text(night.public("prizes/"))
    assert "Ben O." in public and "Dev P." in public
    assert [secret for secret in ("Okafor", "Patel", "Ruiz", "2014") if secret in public] == []
    for sheet in ("ceremony", "cash", "certificates"):
        assert "Ben Okafor" in text(night.get(f"prizes/{sheet}/"))
        assert night.public(f"manage/prizes/{sheet}/").status_code == 403


def test_the_ceremony_ends_with_the_champion_and_each_person_has_one_certificate(night):
    add(night, 100, trophies=2)
    add(night, 10, age_to=12)
    called = [name.text for name in soup(night.get("prizes/ceremony/")).select("bdi")]
    assert called == ["Ben Okafor", "Ben Okafor", "Ana Ruiz"]

    def certificates(whom):
        found = soup(night.get("prizes/certificates/", **{"for": whom})).select(".certificate")
        return [(each.h2.text, [li.text for li in each.select("li")]) for each in found]

    winners = [
        ("Ben Okafor", ["1st place · U12", "2nd place · Overall"]),
        ("Ana Ruiz", ["1st place · Overall"]),
    ]
    assert certificates("winners") == winners
    others = [(name, ["for taking part"]) for name in ("Cleo Marsh", "Dev Patel")]
    assert certificates("everyone") == others + winners


def test_each_player_of_a_winning_team_has_a_certificate():
    night = Night.create(team_list(2, 2), boards=2, system="round-robin").play(1)
    night.post("prizes/podium/")
    assert len(soup(night.get("prizes/certificates/")).select(".certificate.gold")) == 2
    assert night.post("prizes/new/", counted=2, **places(5)).status_code == 422


def test_a_knockouts_losing_semi_finalists_share():
    night = Night.create(4, system="knockout").play(2)
    add(night, 100, 50, 30)
    assert [row.split()[-1] for row in shown(night)[0]] == ["100", "50", "15", "15"]


@pytest.mark.parametrize("system", FORMATS)
def test_every_format_pays_out_the_whole_fund(system):
    boards = FORMATS[system].sample.tournament.get("boards", 1)
    night = Night.create(team_list(4, boards) if boards > 1 else 4, boards=boards, system=system)
    add(night.play(1), 100, 50, trophies=1)
    assert prizes_of(night.event.public).paid == "150"


def test_next_week_has_the_list_without_the_decisions(night):
    pk = add(night, "£100", age_to=12)
    overrule(night, pk, "1-cash", "-")
    night.post("prizes/pass-over/", who=night.competitor("Ben Okafor").id)
    entrants = list(night.event.competitors)
    answer = night.post("next-week/", name="Again", starts_on="2026-03-08", entrants=entrants)
    assert shown(Night(answer.url.split("/")[2]).play(3)) == [["1st Ben Okafor £100"]]
