"""Getting back in: lost desk cookies, renewal, and the installation's link."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from tests.mistakes import helper_of
from tests.night import Night, player_list
from tournaments.actions.setup.links import replace_organiser_link
from tournaments.actions.write import Actor
from tournaments.models import HeldLink
from tournaments.web import browsers


def opens(client, night, path="more/"):
    return client.get(f"{night.url}manage/{path}", follow=True).status_code == 200


def test_a_browser_that_lost_a_desks_cookie_gets_back_in_until_the_link_is_replaced(new_night):
    night = new_night(4)
    del night.client.cookies["key"]
    assert opens(night.client, night)
    assert not opens(night.client, new_night(4))
    replace_organiser_link(Actor(night.tournament, "organiser"))
    assert not opens(night.client, night)


def test_a_helper_gets_back_in_as_a_helper(new_night):
    night = new_night(4)
    client = helper_of(night).client
    del client.cookies["helper"]
    assert opens(client, night, "")
    assert not opens(client, night)


def test_the_cookie_that_public_pages_are_sent_opens_nothing(new_night):
    night, client = new_night(4), Client()
    cookies = night.client.cookies
    assert {name for name in cookies if cookies[name]["path"] == "/"} >= {"browser"}
    assert cookies["browser-key"]["path"] == "/key/"
    for secret in ({}, {"browser-key": cookies["browser"].value.split(".")[0]}):
        client.cookies.load({"browser": cookies["browser"].value, **secret})
        assert not opens(client, night)


def test_a_released_cookie_works_is_renewed_and_is_remembered(new_night):
    night, client = new_night(4), Client()
    client.cookies["key"] = night.client.cookies["key"].value
    assert client.get(f"{night.url}manage/").cookies["key"]["max-age"] == 365 * 86_400
    del client.cookies["key"]
    assert opens(client, night)


@pytest.mark.parametrize("page", ["/", "{url}manage/more/"])
def test_a_visit_after_a_week_renews_the_browsers_secret(new_night, monkeypatch, page):
    night = new_night(4)
    page = page.format(url=night.url)
    later = timezone.now() + timedelta(days=8)
    monkeypatch.setattr(timezone, "now", lambda: later)
    renewal = night.client.get(night.client.get(page).url)
    assert (renewal.url, renewal.cookies["browser-key"]["max-age"]) == (page, 365 * 86_400)
    assert night.client.get(page).status_code == 200


@pytest.mark.parametrize("page", ["//example.org/t/a/manage/", "https://example.org/", "home2", ""])
def test_the_way_back_leads_only_to_this_site(db, client, page):
    assert client.get("/key/again/", {"next": page}).url == "/"


def test_the_installations_link_opens_every_tournament_on_a_laptop_only(new_night, settings):
    nights, client = [new_night(4), new_night(4)], Client()
    link = f"/key/{browsers.installation_secret()}/"
    assert client.get(link).status_code == 403
    settings.HAS_INSTALLATION_LINK = True
    nights[1].post("delete/")
    assert not opens(Client(REMOTE_ADDR="127.0.0.1"), nights[0])
    first_page = client.get(link, follow=True).text
    assert all(f"{night.url}manage/" in first_page and opens(client, night) for night in nights)
    later = new_night(4)
    settings.SECRET_KEY = "replaced"
    assert not opens(client, later)
    assert later.slug not in client.get("/").text


def test_erasing_forgets_who_held_the_links(new_night):
    night = new_night(4)
    assert HeldLink.objects.count() == 1
    night.post("delete/"), night.post("erase/")
    assert not HeldLink.objects.exists()


def copy_of(client, names=("browser", "browser-key")):
    other = Client()
    other.cookies.load({name: client.cookies[name].value for name in names})
    return other


def create(client):
    form = {"system": "monrad", "players": player_list(4), "later": ""}
    return Night(client.post("/", form).url.split("/")[2])


@pytest.mark.parametrize("planted", [("browser",), ("browser", "browser-key")])
@pytest.mark.parametrize("way_in", ["link", "first page", "desk's cookie", "installation"])
def test_whoever_planted_the_cookies_gains_no_link(new_night, settings, planted, way_in):
    settings.HAS_INSTALLATION_LINK = True
    planter, night = new_night(4).client, new_night(4)
    organiser = copy_of(planter, planted)
    if way_in == "link":
        organiser.get(night.link)
    elif way_in == "first page":
        night = create(organiser)
    elif way_in == "installation":
        organiser.get(f"/key/{browsers.installation_secret()}/")
    else:
        organiser.cookies["key"] = night.client.cookies["key"].value
    assert opens(organiser, night)
    assert night.slug in copy_of(organiser, ["browser"]).get("/").text
    assert not opens(planter, night)
    create(planter)
    assert not opens(planter, night)
    assert night.slug not in planter.get("/").text


def test_a_lost_answer_loses_no_link_and_old_tokens_are_not_kept(new_night):
    nights, client = [new_night(4) for _ in range(4)], Client()
    HeldLink.objects.all().delete()
    client.get(nights[0].link)
    for night in nights[1:]:
        copy_of(client).get(night.link)  # Its answer never arrives, and the link is opened again.
        assert opens(copy_of(client), nights[0])
        client.get(night.link)
    assert all(opens(copy_of(client), night) for night in nights)
    assert HeldLink.objects.count() == 4 + 3


def test_past_the_most_links_the_oldest_is_forgotten(new_night, monkeypatch):
    monkeypatch.setattr(browsers, "_MOST_HELD", 2)
    nights, client = [new_night(4) for _ in range(3)], Client()
    for night in nights:
        client.get(night.link)
    assert [opens(copy_of(client), night) for night in nights] == [False, True, True]


@pytest.mark.parametrize("laptop", [True, False])
def test_a_refusal_gives_the_way_back_that_this_install_has(new_night, client, settings, laptop):
    settings.HAS_INSTALLATION_LINK = laptop
    for page in (f"{new_night(4).url}manage/", "/key/wrong/"):
        said = client.get(page).text
        assert ("start it again" in said, "chesshost links" in said) == (laptop, not laptop)
