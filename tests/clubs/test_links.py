from tests.night import Night, text


def test_a_clubs_link_opens_its_own_tournaments_and_no_others(new_club):
    ours, theirs = new_club(), new_club(name="Hilltop")
    own, other, single = ours.play(), theirs.night(), Night.create()
    assert "Riverside" in text(own.get())
    assert "Club night" in text(ours.get("tournaments/")) and ours.public().status_code == 200
    for slug in (other.slug, single.slug):
        assert Night(slug, ours.client).get().status_code == 403
    assert ours.client.get(f"{theirs.url}manage/").status_code == 403


def test_a_night_that_is_restored_without_its_club_opens_and_names_no_club(new_club):
    club = new_club(2)
    night = club.night()
    assert "opens all of Riverside" in night.get().text
    club.post("delete/")
    night.post("restore/")
    page = night.get()
    assert page.status_code == 200 and "opens all of" not in page.text
