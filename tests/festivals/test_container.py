"""An event has a tournament's guarantees: links, one history with undo, restoring, cached pages."""

from datetime import timedelta

import pytest
from django.apps import apps
from django.test import Client
from django.utils import timezone

from containers import lifecycle
from containers.write import ContainerActor, writing
from festivals.models import Festival, Section
from festivals.public_columns import PUBLIC
from tests.festivals.day import Day
from tests.night import Night, soup, text
from tournaments.actions import upkeep
from tournaments.actions.rounds.announce import announce
from tournaments.actions.write import RefusedError
from tournaments.models import Tournament
from tournaments.text.phrases import Phrase

PRIVATE_TABLES = {"FestivalChange", "FestivalLink", "Move"}
PRIVATE_COLUMNS = {
    "FestivalPrize": "festival_id",
    "Festival": "revision epoch created_at listed most_entries_in_all",
    "Section": "festival_id tournament_id first_board_given",
}


def actor(day):
    return ContainerActor(day.festival, "organiser")


def announce_everywhere(day, words, then=lambda: None):
    with writing(actor(day), "announce") as write:
        write.update(write.container, announcement=words)
        for tournament in write.container.tournaments():
            announce(write.within(tournament), words)
        write.summary = Phrase("announced", text=words)
        then()


def announcements(day):
    overview = day.overview
    return [overview.festival.announcement, *(p.tournament.announcement for p in overview.parts)]


@pytest.mark.parametrize("model", list(apps.get_app_config("festivals").get_models()))
def test_every_table_and_column_is_classed_as_public_or_private(model):
    assert (model in PUBLIC) != (model.__name__ in PRIVATE_TABLES)
    if model in PUBLIC:
        classed = PUBLIC[model][0].split() + PRIVATE_COLUMNS.get(model.__name__, "").split()
        columns = [c.attname for c in model._meta.concrete_fields if not c.primary_key]
        assert sorted(classed) == sorted(columns)


def test_the_link_opens_every_section_with_no_cookie_for_each(new_day):
    day, other = new_day(), new_day()
    for name in ("Open", "Juniors"):
        night = day.section(name)
        night.play(1)
        assert soup(night.get()).select_one(".masthead a")["href"] == f"{day.url}manage/"
        assert soup(night.public()).select_one(".masthead a")["href"] == day.url
    assert [c.key for c in day.client.cookies.values() if c["path"].startswith("/t/")] == []
    assert Night(other.part("Open").slug, day.client).get().status_code == 403
    assert Day(other.slug, day.client).get().status_code == 403
    assert Day(day.slug, Night(day.part("Open").slug).client).get().status_code == 403


def test_a_browser_that_has_dropped_the_cookie_gets_back_in(new_day):
    day = new_day()
    for desk in (day.url, day.section("Open").url):
        del day.client.cookies["keys"]
        assert day.client.get(f"{desk}manage/", follow=True).status_code == 200


def test_a_helpers_link_opens_only_its_sections_until_it_is_revoked(new_day):
    day = new_day()
    link = lifecycle.add_helper(actor(day), "Sam", [day.part("Juniors").tournament.pk])
    sam = Day(day.slug, Client())
    sam.client.get(link.get_absolute_url())
    board = day.section("Juniors").start_round().boards[0]
    assert sam.section("Juniors").enter(board, "10").status_code == 200
    assert sam.section("Juniors").tournament.changes.latest("revision").author == "Sam"
    assert sam.section("Juniors").get("more/").status_code == 403
    assert sam.section("Open").get().status_code == sam.get("history/").status_code == 403
    assert day.part("Open").slug not in sam.get().text + sam.section("Juniors").get().text
    day.post(f"helpers/{link.pk}/revoke/")
    assert sam.section("Juniors").get().status_code == sam.get().status_code == 403


def test_replacing_the_link_locks_out_the_old_one_everywhere(new_day):
    day = new_day()
    old, own = Day(day.slug), Night(day.part("Open").slug)
    day.post("link/")
    assert day.get().status_code == day.section("Open").get().status_code == 200
    assert {each.get().status_code for each in (old, old.section("Open"), own)} == {403}


def test_a_change_to_several_sections_is_one_line_of_history_and_one_undo(new_day):
    day = new_day()
    day.section("Open").draw()
    announce_everywhere(day, "Lunch")
    said = [line.text for line in soup(day.get("history/")).select(".what")]
    assert said == ["Announced: “Lunch”", "Round 1 is paired.", "The event is created."]
    assert day.undo() == "Undone: Announced: “Lunch”"
    assert announcements(day) == ["", "", ""]
    assert day.undo() == "Done again: Announced: “Lunch”"
    assert announcements(day) == ["Lunch"] * 3
    day.post("undo/", revisions=2, within=day.part("Open").slug)
    assert not day.part("Open").event.sheets


def test_an_undo_that_one_section_refuses_changes_no_other(new_day):
    day = new_day()
    announce_everywhere(day, "Lunch")
    day.section("Open").post("announce/", text="Quiet")
    assert day.undo().startswith("Spring Open: Open: Not undone, because a later change")
    assert announcements(day) == ["Lunch", "Quiet", "Lunch"]


def test_a_write_that_is_rolled_back_leaves_nothing_in_the_caches(new_day):
    day = new_day()

    def refuse():
        assert announcements(day) == ["Lunch"] * 3
        raise RefusedError

    with pytest.raises(RefusedError):
        announce_everywhere(day, "Lunch", then=refuse)
    assert announcements(day) == ["", "", ""]


def test_a_public_page_is_cached_until_any_section_changes(new_day, django_assert_num_queries):
    day = new_day()
    stamp = day.overview.stamp
    assert "Juniors" in text(day.public())
    with django_assert_num_queries(2):
        assert (day.public().status_code, day.public(have=stamp).status_code) == (200, 204)
    day.section("Juniors").draw()
    assert day.public(have=stamp).status_code == 200
    stamp = day.overview.stamp
    upkeep.renew_epochs("default")
    assert day.public(have=stamp).status_code == 200


def test_a_deleted_event_is_restored_without_the_sections_deleted_before(new_day):
    day = new_day()
    night = day.section("Open")
    day.section("Juniors").post("delete/")
    day.post("delete/")
    assert day.public().status_code == night.public().status_code == 404
    assert "Restore it" in text(day.get("deleted/"))
    day.post("restore/")
    assert [part.name for part in day.overview.parts] == ["Open"]
    assert night.public().status_code == 200


@pytest.mark.parametrize("expired", [False, True])
def test_erasing_an_event_leaves_nothing(new_day, expired):
    day = new_day()
    day.post("delete/")
    if expired:
        Festival.objects.update(deleted_at=timezone.now() - timedelta(days=31))
        upkeep.erase_expired()
    else:
        assert "Spring Open is erased" in text(day.post("erase/"))
    assert not (Festival.objects.all() or Section.objects.all() or Tournament.with_hidden.all())
