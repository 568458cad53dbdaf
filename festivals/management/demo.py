"""A part-played school event, with invented names."""

import random
from functools import partial

from django.utils import timezone

from containers.models import ContainerLink
from containers.write import ContainerActor
from festivals.actions.create import NewSection, create
from festivals.actions.prizes import event_list
from festivals.limits import section_named
from festivals.models import Festival
from tournaments.actions.setup.prizes import add_prize, tournament_list
from tournaments.actions.write import Actor
from tournaments.formats import DEFAULT
from tournaments.management.demo import invented_rosters, play_round
from tournaments.models import Stage, Tournament, Who

_AGES = (8, 10, 12)
_IN_A_SECTION = 8


def create_demo() -> ContainerLink:
    lots, today = random.Random("Schools Day"), timezone.localdate()
    shared = {"venue": "The Old Library", "starts_on": today}
    rosters = invented_rosters(len(_AGES) * _IN_A_SECTION, 1, lots)
    sections = []
    for at, age in enumerate(_AGES):
        own = rosters[at :: len(_AGES)]
        for player in (roster.players[0] for roster in own):
            player.birth_date = str(today.year - age + lots.randrange(2))
            player.rating = lots.randrange(50 * age, 120 * age)
        tournament = Tournament(minutes=10, increment=5, **shared)
        stages = [Stage(system=DEFAULT, planned_rounds=4, random_seed=1)]
        sections.append(NewSection(section_named(f"U{age}"), tournament, stages, own))
    link = create(Festival(name="Schools Day", **shared), sections)
    across = partial(event_list, ContainerActor.of(link))
    add_prize(across, {"name": "Best school", "counted": 4, "places": [[0, "Shield"]]})
    for new in sections:
        own_list = partial(tournament_list, Actor(new.tournament, Who.ORGANISER))
        add_prize(own_list, {"places": [[0, "Trophy"], [0, "Medal"], [0, "Medal"]]})
        for number, share in ((1, 1), (2, 0.5)):
            play_round(Actor(new.tournament, Who.ORGANISER), number, lots, share)
    return link
