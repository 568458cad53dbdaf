"""What the public learns of a club, and short names in every tournament of it."""

import re

import pytest
from django.test import Client

from clubs.actions.ties import join
from clubs.hall.names import public_names
from clubs.models import Club, Member
from clubs.public_columns import PUBLIC
from containers.write import writing
from tests.night import NAMES, Night, text
from tests.tournaments.everywhere.routes import ALL_ROUTES, addresses_in
from tests.tournaments.everywhere.scenes import undone
from tournaments.models import Link, Player
from tournaments.web.access import Rule

PRIVATE_COLUMNS = """revision epoch created_at deleted_at listed surname_first poster_origin seeding
starting_rating"""
SECRET, BORN, FIDE_ID, GUEST = "Confidential", "2014-06-05", "77001234", "Gus Zabriskie"
SURNAMES = {name.split()[1] for name in (*NAMES[:6], GUEST)}
PUBLIC_ROUTES = [route for route in ALL_ROUTES if getattr(route.view, "rule", None) is Rule.PUBLIC]


def bring_in(club, night):
    keys = dict(club.club.members.values_list("name", "key"))
    for player in night.event.players.values():
        Player.objects.filter(pk=player.pk).update(member_key=keys.get(player.name, ""))
    with writing(club.actor, "bring-in") as write:
        join(write, night.tournament)


def surnames_in(page):
    return SURNAMES & set(re.findall(r"\w+", page))


def test_every_column_of_a_club_is_classed_as_public_or_private():
    columns = [column.attname for column in Club._meta.concrete_fields if not column.primary_key]
    assert sorted(columns) == sorted(PUBLIC[Club][0].split() + PRIVATE_COLUMNS.split())


@pytest.mark.slow
def test_no_public_page_of_a_junior_club_or_its_tournaments_shows_anything_private(new_club):
    private = {"birth_date": BORN, "fide_id": FIDE_ID, "national_id": SECRET, "note": SECRET}
    club = new_club([Member(name=name, **private) for name in NAMES[:6]])
    earlier = club.play(guests=[GUEST])
    club.post("page/", short_names="on")
    bring_in(club, brought := Night.create(6).play(1))
    ladder = club.night(guests=[GUEST], stage={"system": "keizer"}).play(1)
    ladder.draw()
    members = [member.pk for member in club.club.members.order_by("pk")]
    season = club.club.seasons.create(name="Winter")
    values = {"slug": [club.slug], "member_id": members, "opponent_id": members[3:5]}
    values |= {"season_id": [season.pk], "digest": []}
    own = [route for route in PUBLIC_ROUTES if route.template.startswith("/c/")]
    addresses = [address for route in own for address in route.addresses(values)]
    for night in (earlier, brought, ladder):
        Link.objects.create(tournament=night.tournament, role=Link.Role.HELPER)
        theirs = [route for route in PUBLIC_ROUTES if route.template.startswith("/t/")]
        addresses += [address for _route, address in addresses_in(night, theirs)]
        addresses.append(f"{club.url}roster.json?in={night.slug}&names")
    secrets = {SECRET, BORN, FIDE_ID, *Player.objects.values_list("member_key", flat=True)} - {""}
    secrets |= {link.secret for link in (*Link.objects.all(), *club.club.links.all())}
    seen = ""
    for address in addresses:
        with undone() as writes:
            response = Client().get(address)
        assert response.status_code < 500 and not (writes or response.cookies), address
        assert not [each for each in secrets if each in response.text], address
        assert not surnames_in(response.text), address
        seen += response.text
    assert "Ana R." in seen and "Gus Z." in seen


def test_short_names_reach_every_tournament_and_one_undo_takes_them_back(new_club):
    club = new_club(4)
    finished, deleted = club.play(rounds=1), club.night()
    deleted.post("delete/")
    assert surnames_in(finished.public("standings/").text)
    assert "first name and initial only" in club.post("page/", short_names="on").said
    assert all(each.short_names for each in club.club.tournaments())
    assert not surnames_in(finished.public("standings/").text + club.public("members/").text)
    club.undo()
    assert not any(each.short_names for each in club.club.tournaments())
    assert NAMES[0] in text(club.public("members/"))


def test_no_tournaments_desk_can_bring_full_names_back(new_club):
    club = new_club(4)
    night = club.night()
    club.post("page/", short_names="on")
    refusal = "The club shows first name and initial only"
    assert refusal in night.post("undo/", revisions=night.tournament.revision).said
    changed = night.post("settings/", system="club-dutch", name="Renamed")
    assert refusal in changed.said + text(changed)
    assert night.tournament.short_names


def test_a_redo_does_not_leave_a_newer_tournament_with_full_names(new_club):
    club = new_club(4)
    club.post("page/", short_names="on")
    club.undo()
    undo = club.club.revision
    club.night(name="Newer")
    assert "Newer shows full names" in club.undo(undo)
    assert not club.club.short_names


def test_a_child_of_one_junior_tournament_is_not_named_by_the_clubs_pages(new_club):
    club = new_club(4)
    night = club.night(NAMES[:1], guests=[GUEST], short_names=True).play(1)
    assert sorted(public_names(club.club).values()) == ["Ana R.", *NAMES[1:4]]
    assert not surnames_in(club.public(f"members/{club.member(NAMES[0]).pk}/").text)
    Player.objects.filter(pk=night.competitor(NAMES[0]).player.pk).update(public_name="Annie")
    assert "Annie" in public_names(club.club).values()


def test_members_who_would_read_alike_are_told_apart(new_club):
    names = ["Ana Ruiz", "Ana Rao", "Ben Lee", "Ben Lee"]
    full, short = (new_club([Member(name=n) for n in names], short_names=s) for s in (False, True))
    assert list(public_names(full.club).values()) == [*names[:2], "Ben Lee (1)", "Ben Lee (2)"]
    assert list(public_names(short.club).values()) == [
        "Ana Ru.",
        "Ana Ra.",
        "Ben L. (1)",
        "Ben L. (2)",
    ]
