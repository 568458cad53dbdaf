"""What the kept samples hold beyond `chesshost demo`: the tables and keys that it never uses."""

from datetime import timedelta
from functools import partial
from io import BytesIO

from PIL import Image

from clubs.actions import appearance, nights, seasons, settings
from clubs.logos import stored_logo
from clubs.models import Club
from containers.write import ContainerActor
from festivals.actions import entries, everywhere, moving, sections
from festivals.actions.prizes import event_list
from festivals.models import Festival
from festivals.overview import load_overview
from pairing.scoring import Colour, Outcome
from tournaments.actions.entrants import absence_requests
from tournaments.actions.entrants.players import Roster, edit_player
from tournaments.actions.results.advancing import record_decider
from tournaments.actions.results.entering import SubmittedResult, enter_result
from tournaments.actions.rounds.apart import keep_apart
from tournaments.actions.rounds.by_hand import Choice, fingerprint, flip_colours, give_bye
from tournaments.actions.rounds.friendlies import add_friendly
from tournaments.actions.setup.language import choose_language
from tournaments.actions.setup.prizes import add_prize, overrule, set_prize_rules, tournament_list
from tournaments.actions.setup.settings import change_settings
from tournaments.actions.write import Actor
from tournaments.display.friendlies import idle_players
from tournaments.event import load_event
from tournaments.models import Entrant, Match, Stage, Tournament, Who
from tournaments.text.results import DRAWN, PENDING

_RATING_BAND = {"rating_from": 600, "unrated": "never", "places": [[2500, ""]]}


def add_to_demo():
    _add_to_swiss()
    _add_to_ladder()
    _add_to_league()
    _add_to_cup()
    _add_pairing_by_hand()
    _add_to_event()
    _add_to_club()


def organiser_of(model):
    """Of the only event, or the only club."""
    return ContainerActor.of(model.objects.get().links.get(role="organiser"))


def _opened(name):
    tournament = Tournament.objects.get(name=name)
    return Actor(tournament, Who.ORGANISER), load_event(tournament)


def _overrule_first_prize(opening):
    with opening() as opened:
        category = opened.giving.categories[0]
    overrule(opening, category.prize.pk, category.items[0].key, category.contenders[-1].key, "")


def _add_to_swiss():
    actor, event = _opened("Spring Open")
    first, second, third, *_others = event.competitors.values()
    add_prize(partial(tournament_list, actor), _RATING_BAND)
    _overrule_first_prize(partial(tournament_list, actor))
    edit_player(actor, first.player.pk, {"k_factor": 40}, {"fixed_board": 3})
    keep_apart(actor, "Family", [second.id, third.id], event.phase.next_number)
    choose_language(actor, "de")

    actor, event = _opened("Tuesday Rapid")
    rules = {"percentage": "ranks", "minimum_games": 2}
    change_settings(actor, {"surname_first": True}, rules, None)
    edit_player(actor, max(event.players), {}, {"house": True})

    actor, _event = _opened("Monrad Blitz")
    change_settings(actor, {}, {"percentage": "shown"}, None)


def _add_to_ladder():
    actor, event = _opened("Winter Ladder")
    coming = [event.phase.next_number + 2]
    absence_requests.send(actor.tournament, min(event.competitors), coming, Outcome.HALF_BYE)
    rules = {"keizer_without_own_value": True, "absences_in_person": True}
    change_settings(actor, {}, rules, None)


def _add_to_league():
    actor, event = _opened("Team League")
    white, black, *_others = idle_players(event.current)
    add_friendly(actor, event.current.number, white.pk, black.pk)


def _add_to_cup():
    actor, event = _opened("Lucky Dip 960")
    table = next(table for table in event.current.tables if not table.has_results)
    for game in table.games:
        enter_result(actor, SubmittedResult(game.pk, game.white_id, game.black_id, PENDING, DRAWN))
    record_decider(actor, table.match.pk, Match.Decider.LOTS, Colour.BLACK)


def _add_pairing_by_hand():
    for change in (give_bye, flip_colours):
        actor, event = _opened("Spring Open")
        sheet = event.current
        chosen = next(table for table in sheet.tables if not table.has_results).white.competitor
        change(actor, Choice(sheet.number, [chosen.id], fingerprint(sheet), confirmed=True))


def _add_to_event():
    actor = organiser_of(Festival)
    overview = load_overview(actor.container)
    youngest, middle, oldest = overview.parts
    own = {"language": "es", "listed": True}
    own["ends_on"] = overview.festival.starts_on + timedelta(days=1)
    everywhere.change_event(actor, own, {"language": "es"}, None)
    everywhere.announce(actor, "Lunch is at one.")
    everywhere.set_timer(actor, 20)
    entries.save_notes(actor, "Bring a packed lunch.\nParents wait in the foyer.")
    entries.save_sign_up_form(actor, {}, {"most_entries_in_all": 40})
    sections.edit(actor, oldest.slug, {"min_rating": 500, "max_rating": 1500, "min_age": 9})
    prizes = partial(event_list, actor)
    rules = {"prize_currency": "€", "prize_sharing": "hort", "several_trophies": True}
    set_prize_rules(prizes, rules)
    add_prize(prizes, _RATING_BAND)
    _overrule_first_prize(prizes)
    finished = next(board for board in youngest.event.current.boards if not board.is_playing)
    moving.move(actor, [finished.white_side.competitor.id], middle.slug)


def _add_to_club():
    actor = organiser_of(Club)
    club = actor.container
    Image.new("RGB", (16, 16), "green").save(picture := BytesIO(), "PNG")
    appearance.set_logo(actor, stored_logo(picture.getvalue()))
    settings.change(actor, {"language": "fr"})
    seasons.choose(actor, club.seasons.get().pk, {club.tournaments().earliest("pk").pk: False})
    rosters = [Roster(Entrant(), [member.as_player()]) for member in club.members.all()[:4]]
    stages = [Stage(system="round-robin", random_seed=1)]
    nights.start(actor, Tournament(name="Quad"), stages, rosters, by_club_rating=True)
    appearance.change_page(actor, {"short_names": True, "surname_first": True})
