"""A club part-way through a season, with invented names."""

import random
from datetime import date, time, timedelta

from django.utils import timezone

from clubs.actions import nights, seasons
from clubs.actions.create import create
from clubs.models import Club, Member, Season
from containers.models import ContainerLink
from containers.write import ContainerActor
from pairing.scoring import POINT
from tournaments.actions.entrants.players import Roster
from tournaments.actions.rounds.ending import finish
from tournaments.actions.write import Actor
from tournaments.formats import DEFAULT
from tournaments.management.demo import invented_rosters, play_round
from tournaments.models import Entrant, Stage, Tournament, Who

_MEMBERS, _REGULARS, _OTHERS_EACH_WEEK = 14, 4, 4
_WEEKS, _ROUNDS = 5, 4
_SCALE = (10, 8, 6, 5, 4, 3, 2, 1)


def create_demo() -> ContainerLink:
    """Five weeks are played, and tonight's first round is under way."""
    lots, today = random.Random("Old Library Chess Club"), timezone.localdate()
    members = [Member.like(roster.players[0]) for roster in invented_rosters(_MEMBERS, 1, lots)]
    for member in members:
        member.club_name = ""
    club = Club(
        name="Old Library Chess Club",
        venue="The Old Library",
        text="Every week, for all ages and strengths. Visitors are welcome.",
        weekday=today.weekday(),
        starts_at=time(19, 30),
    )
    link = create(club, members)
    actor, first = ContainerActor.of(link), today - timedelta(weeks=_WEEKS)
    season = Season(
        name="Rapid Grand Prix",
        starts_on=first,
        ends_on=first + timedelta(weeks=2 * _WEEKS + 1),
        scale=[POINT * points for points in _SCALE],
        best=_WEEKS - 1,
        turning_up=POINT,
        categories=["U18", "U1600", "women"],
    )
    seasons.add(actor, season)
    for week in range(_WEEKS + 1):
        here = [*members[:_REGULARS], *lots.sample(members[_REGULARS:], _OTHERS_EACH_WEEK)]
        night = _start(actor, f"Rapid night {week + 1}", first + timedelta(weeks=week), here)
        if week == _WEEKS:
            play_round(night, 1, lots, share=0.5)
        else:
            for number in range(1, _ROUNDS + 1):
                play_round(night, number, lots, share=1)
            finish(night)
    return link


def _start(actor: ContainerActor[Club], name: str, day: date, here: list[Member]) -> Actor:
    timetable = [f"{day}T{19 + n // 2}:{n % 2 * 30:02}" for n in range(1, _ROUNDS + 1)]
    tournament = Tournament(
        name=name,
        venue=actor.container.venue,
        starts_on=day,
        timetable=timetable,
        minutes=10,
        increment=2,
    )
    stages = [Stage(system=DEFAULT, planned_rounds=_ROUNDS, random_seed=1)]
    rosters = [Roster(Entrant(), [member.as_player()]) for member in here]
    return Actor(nights.start(actor, tournament, stages, rosters), Who.ORGANISER)
