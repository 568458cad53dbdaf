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
    page.get_by_role("link", name="Show all").click()
    page.wait_for_url("**/yours/")
    listed = set()
    for number in range(1, 6):
        page.goto(f"/yours/?page={number}")
        links = page.locator("main a[href$='/manage/']")
        listed.update(links.evaluate_all("links => links.map(link => link.href)"))
    assert len(listed) == 201
    assert page.goto(f"{first.url}manage/more/").status == 200
    sent = page.goto(first.url).request.all_headers()["cookie"]
    assert "key=" not in sent
