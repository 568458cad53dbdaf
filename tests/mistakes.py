"""What the tests of undoing, helpers and reports share."""

from django.test import Client

from tests.night import Night, name_of, soup
from tournaments.actions.write import values_of
from tournaments.event.rows import read_rows


def state(night):
    """Every stored fact, read afresh from the database."""
    return facts(read_rows(night.tournament))


def undoable(facts):
    """All but what players have seen: each round's version, and rounds that hold nothing else."""
    in_use = {seat["round_id"] for seat in facts["Seat"].values()}
    rounds = {
        pk: row | {"version": None}
        for pk, row in facts["Round"].items()
        if pk in in_use or row["state"] != "planned" or not row["version"]
    }
    return facts | {"Round": rounds}


def facts(rows):
    tables = {
        model.__name__: {pk: values_of(row) for pk, row in table.items()}
        for model, table in rows.tables.items()
    }
    return tables | {"Tournament": values_of(rows.tournament) | {"revision": None}}


def revision(night):
    return night.tournament.revision


def undo(night, number=None):
    """Undoes that revision, or the latest, and returns what the page says."""
    return night.post("undo/", revisions=number or revision(night)).said


def results(night, number=1):
    return [board.game.result for board in night.event.sheet(number).boards]


def board(night, index=0, number=None):
    return (night.event.sheet(number) if number else night.event.current).boards[index]


def helper_of(night, name="Sam"):
    """The same night, seen from a helper's phone."""
    night.post("helpers/", name=name)
    client = Client()
    client.get(night.tournament.links.get(name=name).get_absolute_url())
    return Night(night.slug, client)


def press(night, response, label, within=""):
    """Submits the form of the button with that label, as a browser without scripts would."""
    buttons = soup(response).select(f"{within} button")
    button = next(
        b for b in buttons if label in (next(b.stripped_strings, ""), " ".join(b.stripped_strings))
    )
    form = button.find_parent("form")
    fields = {}
    for field in [*form.select("input[name]"), *([button] if button.get("name") else [])]:
        if field.get("type") != "checkbox" or field.has_attr("checked"):
            fields.setdefault(field["name"], []).append(field.get("value", ""))
    url = button.get("formaction") or form.get("action") or response.request["PATH_INFO"]
    return night.client.post(url, fields, follow=True)


def team_list(teams, size):
    return "\n\n".join(
        "\n".join(
            [f"Team {name_of(team + 1).split()[1]}:"]
            + [f"{name_of(n)} {2400 - n}" for n in range(team * size + 1, (team + 1) * size + 1)]
        )
        for team in range(teams)
    )
