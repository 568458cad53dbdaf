"""Making a club of what exists, bringing more in, and taking it out."""

from clubs.people import Directory
from clubs.records import load_records
from tests.clubs.secretary import Secretary
from tests.festivals.day import SCHOOL, Day
from tests.night import NAMES, Night, soup, text

ANA, BEN, CLEO, DEV = NAMES[:4]


def finished(players, club=None, **form):
    night = Night.create(players, planned_rounds=1, **form).play(1)
    night.post("finish/")
    if club:
        night.client.get(club.link)
    return night


def games(club, name):
    return len(load_records(club.club).games_of(club.key(name)))


def test_a_finished_tournament_becomes_a_club_in_one_step(db):
    night = finished(4, short_names="on", minutes=15)
    assert soup(night.get("club/")).select_one("[name=short_names]").has_attr("checked")
    club = Secretary(night.post("club/", name="Riverside").url.split("/")[2], night.client)
    assert [m.start_rating for m in club.club.members.order_by("pk")] == [2399, 2398, 2397, 2396]
    assert games(club, ANA) == 1 and club.tick([ANA, BEN]).tournament.minutes == 15
    assert "belongs to Riverside" in text(night.post("club/", name="Again"))


def test_an_event_becomes_a_club_in_which_someone_who_moved_is_one_member(db):
    day = Day.from_list(SCHOOL)
    day.play()
    day.post(f"players/{day.section('U8').competitor(ANA).id}/move/", to=day.part("U10").slug)
    assert day.section("U10").competitor(ANA)
    club = Secretary(day.post("club/", name="Schools").url.split("/")[2])
    assert (club.club.members.count(), club.club.ties.count()) == (13, 3)
    keys = {day.section(name).competitor(ANA).player.member_key for name in ("U8", "U10")}
    assert keys == {club.key(ANA)}
    assert club.client.get(f"{day.url}manage/").status_code == 403
    day.post("next-time/", name="Summer", with_players="on")
    assert club.club.ties.count() == 6
    own = club.play([ANA, BEN], rounds=1)
    club.post("delete/")
    assert own.tournament.deleted_at and day.section("U8").public().status_code == 200
    club.post("erase/")
    assert len(day.overview.parts) == 3


def test_names_are_matched_and_doubts_are_asked(new_club):
    club = new_club(3)
    night = finished("Ruiz, Ana\nBen Okafr\nCleo Marsh\nZed Visitor", club)
    offered = soup(night.client.get(f"{club.url}manage/tournaments/bring-in/")).select_one(
        ".menu a"
    )
    assert offered["href"] == f"{night.url}manage/club/?club={club.slug}"
    path = f"club/?club={club.slug}"
    page = night.post(path)
    assert "Say below who “Ben Okafr” is" in text(page) and not club.club.ties.exists()
    assert "2 players are recognised" in text(page)
    question = soup(page).select_one("[data-doubt] input")
    night.post(path, strangers="guests", unrated="on", **{question["name"]: question["value"]})
    assert [games(club, name) for name in (ANA, BEN, CLEO)] == [1, 1, 1]
    assert [each.name for each in Directory(club.club).guests] == ["Zed Visitor"]
    assert not night.tournament.tie.rated
    club.undo()
    assert not any(player.member_key for player in night.event.players.values())
    assert Night(night.slug, club.client).get().status_code == 403


def test_two_players_who_fit_one_member_are_both_asked_about(new_club):
    club = new_club(2)
    night = finished(2, club)
    for player, school in zip(night.event.players, ("Oak", "Elm"), strict=True):
        night.post(f"players/{player}/", name=ANA, club=school)
    path = f"club/?club={club.slug}"
    asked = [each["name"] for each in soup(night.post(path)).select("[data-doubt] [value=new]")]
    assert len(asked) == 2
    assert "cannot both be" in text(night.post(path, **dict.fromkeys(asked, club.key(ANA))))
    night.post(path, **{asked[0]: club.key(ANA), asked[1]: "new"})
    assert club.club.members.count() == 3


def test_it_takes_both_organisers_links(new_club):
    club, night = new_club(), finished(4)
    path = f"club/?club={club.slug}"
    assert Night(night.slug, club.client).post(path).status_code == 403
    club.post("helpers/", name="Sam")
    night.client.get(club.club.links.get(name="Sam").get_absolute_url())
    assert night.client.get(night.post(path).url).status_code == 403
    assert not club.club.ties.exists()


def test_taken_out_it_keeps_its_games_and_its_organiser_and_can_come_back(new_club):
    club = new_club(4)
    night = club.play()
    second_desk = Secretary(club.slug)
    assert "no longer in the club" in night.post("club/", take_out=night.slug).said
    assert night.get().status_code == 200 and games(club, ANA) == 0
    assert Night(night.slug, second_desk.client).get().status_code == 403
    assert "cannot be undone" in second_desk.undo()
    club.person(ANA, name="Ana Silva")
    night.post(f"club/?club={club.slug}")
    assert games(club, "Ana Silva") == 2 and club.club.members.count() == 4
