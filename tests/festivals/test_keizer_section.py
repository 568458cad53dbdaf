from tests.festivals.day import Day


def test_keizer_sections_are_paired_together_week_after_week(db):
    day = Day.create(system="keizer")
    for _week in range(2):
        day.play()
    assert {len(part.event.published) for part in day.overview.parts} == {2}
