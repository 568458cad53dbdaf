from dataclasses import replace
from datetime import date

from pairing.trf import Details, Event, Gap, Missing, rating_gaps, read_trf
from tests.pairing.trf.events import four, player, trf, with_history

DAY = date(2026, 6, 1)
EVENT = Event("Open", "Graz", "AUT", DAY, DAY, (DAY,), "Chief", time_control="90+30")


def complete(text):
    report = with_history(read_trf(text), total_rounds=1)
    details = {n: Details("w", "", "AUT", 100 + n, "2001") for n in report.details}
    return replace(report, event=EVENT, details=details)


def test_a_complete_report_has_no_gaps():
    assert rating_gaps(complete(four())) == ()


def test_a_casual_night_lacks_everything_but_its_results():
    gaps = {gap.missing: gap.players for gap in rating_gaps(read_trf(four(player(5, "0000 - U"))))}
    assert set(Missing) - set(gaps) == {Missing.RESULT, Missing.OWN_FIDE_ID, Missing.LATIN_NAME}
    assert gaps[Missing.FIDE_ID] == (1, 2, 3, 4)  # 5 has no game to rate


def test_unfinished_games_shared_ids_and_other_scripts_name_their_players():
    games = (
        player(1, "2 w  "),
        player(2, "1 b  "),
        player(3, "4 w 1", name="王"),
        player(4, "3 b 0"),
    )
    report = complete(trf(*games))
    report = replace(report, details={**report.details, 4: report.details[3]})
    assert rating_gaps(report) == (
        Gap(Missing.RESULT, (1, 2)),
        Gap(Missing.OWN_FIDE_ID, (3, 4)),
        Gap(Missing.LATIN_NAME, (3,)),
    )
