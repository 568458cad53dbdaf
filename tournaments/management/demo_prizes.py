"""The prize list of the demo's largest open."""

from functools import partial

from tournaments.actions.setup.prizes import add_prize, tournament_list
from tournaments.actions.write import Actor

_PRIZES = (
    {"places": [[30000, "Trophy"], [20000, ""], [10000, ""]]},
    {"rating_under": 1800, "places": [[8000, ""], [4000, ""]]},
    {"age_to": 12, "places": [[0, "Trophy"], [0, "Medal"], [0, "Medal"]]},
    {"name": "Best veteran", "age_from": 65, "places": [[5000, ""]]},
    {"name": "Best club", "counted": 3, "places": [[0, "Shield"]]},
)


def add_demo_prizes(actor: Actor) -> None:
    for terms in _PRIZES:
        add_prize(partial(tournament_list, actor), terms, currency="€")
