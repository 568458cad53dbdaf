import pytest

from tournaments.models import Link, Tournament


@pytest.mark.slow
def test_a_browser_keeps_more_tournaments_than_it_can_keep_cookies(open_page, new_night):
    first = new_night(4)
    page = open_page(first.link)
    page.goto("/")  # An open desk would fetch its cookie again with each poll.
    for number in range(200):
        tournament = Tournament.objects.create(name=f"Week {number}")
        link = Link.objects.create(tournament=tournament, role=Link.Role.ORGANISER)
        page.evaluate("url => fetch(url, {redirect: 'manual'})", link.get_absolute_url())
    desks = [cookie["path"] for cookie in page.context.cookies() if cookie["name"] == "key"]
    assert len(desks) == 30
    assert f"{first.url}manage/" not in desks
    assert f"/t/{tournament.slug}/manage/" in desks

    page.goto("/")
    assert page.locator("aside a[href$='/manage/']").count() == 201
    assert page.goto(f"{first.url}manage/more/").status == 200
    sent = page.goto(first.url).request.all_headers()["cookie"]
    assert "key=" not in sent
