"""A section leaves its event, and comes back only while its organiser's link is unchanged."""

from django.test import Client

from tests.night import Night, text


def opens(client, night):
    return client.get(f"{night.url}manage/", follow=True).status_code == 200


def test_a_section_is_taken_out_in_play_and_goes_on_alone(new_day):
    day, helper = new_day(), Client()
    day.play()
    day.post("helpers/", name="Sam")
    helper.get(day.festival.links.get(name="Sam").get_absolute_url())
    night = day.section("Juniors")
    points = night.points()
    assert opens(helper, night) and night.public().text.count(day.url)
    assert "Juniors has left the event" in day.post(f"sections/{night.slug}/release/").said
    assert [part.name for part in day.overview.parts] == ["Open"]
    assert opens(day.client, night) and not opens(helper, night)
    assert night.points() == points and day.url not in night.public().text
    assert "Spring Open: Juniors" in text(day.client.get("/"))
    day.undo()
    assert [part.name for part in day.overview.parts] == ["Open", "Juniors"]


def test_no_undo_or_redo_takes_a_tournament_in_again_after_its_link_was_replaced(new_day):
    day = new_day()
    for leave in (lambda night: day.undo(), lambda n: day.post(f"sections/{n.slug}/release/")):
        night = Night.create(4)
        day.post("sections/", link=night.link, title="Adults")
        leave(night)
        night.post("helpers/", name="Sam")
        day.undo()
        assert day.part("Adults").slug == night.slug
        day.undo()
        night.post("replace-link/")
        assert "has a new organiser’s link" in day.undo()
        assert len(day.overview.parts) == 2 and not opens(day.client, night)
