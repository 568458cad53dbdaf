"""What each of the desk's forms edits, for `merging`. An empty list leaves a request as it is."""

from __future__ import annotations

from dataclasses import replace

from django.conf import settings as project_settings
from django.http import QueryDict
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from pairing.scoring import LEFT_OUT
from tournaments.actions.setup.tiebreaks import stage_of
from tournaments.event import Event
from tournaments.forms.desk import ClubsApartForm, FirstBoardForm, numbers, ticked
from tournaments.forms.merging import Value, values_of
from tournaments.forms.player import EntrantForm, PlayerForm
from tournaments.forms.public_names import PublicNamesForm
from tournaments.forms.rating_report import ReportDetailsForm
from tournaments.forms.setup import SetupForms
from tournaments.forms.teams import LineUpForm, TeamForm
from tournaments.forms.tiebreaks import TiebreakChoice
from tournaments.text.localised import written
from tournaments.text.names import tidy
from tournaments.text.tiebreak_names import tiebreak_name


def settings(event: Event, posted: QueryDict) -> list[Value]:
    setup = SetupForms(None, event)
    return values_of(posted, setup.details, setup.rules, setup.playoff)


def rating_report(event: Event, posted: QueryDict) -> list[Value]:
    return values_of(posted, ReportDetailsForm(None, event))


def player(event: Event, posted: QueryDict, player_id: int) -> list[Value]:
    if (row := event.players.get(player_id)) is None:
        return []
    entrant = event.competitors[row.entrant_id].entrant
    return values_of(posted, PlayerForm(None, row), EntrantForm(None, entrant))


def public_names(event: Event, posted: QueryDict) -> list[Value]:
    form = PublicNamesForm(None, event)
    automatic = {field.name for field, corrected in form.rows if not corrected}
    return [replace(each, automatic=each.name in automatic) for each in values_of(posted, form)]


def team(event: Event, posted: QueryDict, entrant_id: int) -> list[Value]:
    competitor = event.competitors.get(entrant_id)
    return values_of(posted, TeamForm(None, competitor.entrant)) if competitor else []


def line_ups(event: Event, posted: QueryDict, match: int) -> list[Value]:
    table = event.table(match)
    return values_of(posted, LineUpForm(None, table)) if table else []


def clubs_apart(event: Event, posted: QueryDict) -> list[Value]:
    return values_of(posted, ClubsApartForm(None, event.phase.stage))


def board_numbers(event: Event, posted: QueryDict) -> list[Value]:
    if "first_board" in posted:
        return values_of(posted, FirstBoardForm(None, event.tournament))
    stored, wanted = fixed_boards(event), posted.get("fixed_board", "")
    return [
        Value(
            f"board-{pk}",
            _("Fixed board of %(name)s") % {"name": event.competitors[pk]},
            stored.get(f"board-{pk}", ""),
            wanted,
        )
        for pk in ticked(posted, "who")[-1:]
        if pk in event.competitors
    ]


def fixed_boards(event: Event) -> dict[str, str]:
    entrants = (competitor.entrant for competitor in event.competitors.values())
    return {f"board-{each.pk}": str(each.fixed_board) for each in entrants if each.fixed_board}


def tiebreaks(event: Event, posted: QueryDict, stage: int) -> list[Value]:
    phase = stage_of(event, stage)
    choice = TiebreakChoice(phase, posted)
    if "save" not in posted or choice.error:
        return []

    def in_words(codes: str) -> str:
        return ", ".join(map(tiebreak_name, codes.split()))

    stored = " ".join(phase.stage.tiebreaks)
    return [Value("tiebreaks", _("Tie-breaks"), stored, " ".join(choice.texts), in_words)]


def announcement(event: Event, posted: QueryDict) -> list[Value]:
    return announcement_instead_of(event.tournament.announcement, posted)


def announcement_instead_of(stored: str, posted: QueryDict) -> list[Value]:
    wanted = "" if "clear" in posted else tidy(posted.get("text", ""))
    return [Value("text", _("Announcement"), stored, wanted)]


def language(event: Event, posted: QueryDict) -> list[Value]:
    return language_instead_of(event.tournament.language, posted)


def language_instead_of(stored: str, posted: QueryDict) -> list[Value]:
    names, wanted = dict(project_settings.LANGUAGES), posted.get("language", "")
    if wanted not in names:
        return []
    return [Value("language", _("Language"), stored, wanted, lambda code: names.get(code, ""))]


def timer(event: Event, posted: QueryDict) -> list[Value]:
    ends = event.tournament.timer_ends_at
    stored, wanted = date_format(ends, "U") if ends else "", "" if "stop" in posted else "start"
    words = {"": _("stopped"), "start": _("started afresh")}
    if ends:
        words[stored] = _("ends at %(time)s") % {"time": written(timezone.localtime(ends), "Hm")}
    return [Value("timer", _("Timer"), stored, wanted, words.__getitem__)]


def decider(event: Event, posted: QueryDict, match: int) -> list[Value]:
    if (table := event.table(match)) is None:
        return []
    names = {side.seat.kind: side.competitor.name for side in table.sides}
    stored, wanted = table.match.decider_winner, posted.get("winner", "")
    return [Value("won", _("Decider won by"), stored, wanted, lambda kind: names.get(kind, ""))]


def bye(event: Event, posted: QueryDict) -> list[Value]:
    """A cell of the grid posts its entrant, its round and the bye that it showed."""
    *where, shown = posted.get("cell", "").split(":")
    cell, kind = numbers(where), posted.get("kind", "")
    byes = {each.value: event.phase.format.bye_label(each) for each in LEFT_OUT}
    if kind not in byes or len(cell) != 2 or cell[0] not in event.competitors:
        return []
    entrant_id, number = cell
    row = event.phase.rounds.get(number)
    seats = event.seats_by_round.get(row.pk, []) if row else []
    stored = next((s.kind for s in seats if s.entrant_id == entrant_id and s.kind in byes), "")
    label = _("%(name)s, round %(number)d") % {
        "name": event.competitors[entrant_id],
        "number": number,
    }
    wanted = "" if kind == shown else kind
    return [Value("bye", label, stored, wanted, lambda each: byes.get(each, ""), opened=shown)]
