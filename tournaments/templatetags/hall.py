"""Filters for the public pages, the projector and paper."""

from base64 import b64encode
from functools import cache
from pathlib import Path

from django import template
from django.conf import settings
from django.urls import reverse
from django.utils.safestring import SafeString

from tournaments.display import boards, standings_rows
from tournaments.display.absences import rounds_to_miss
from tournaments.display.crosstable import crosstable, is_wide
from tournaments.display.facts import NameColumn, facts_of
from tournaments.display.games import games_table
from tournaments.display.knockout import deciders, drawing, knockout_phase
from tournaments.display.lists import details, entries, scheduled_phase
from tournaments.display.news import (
    max_delay,
    pairings_version,
    player_poll_interval,
    playing_tables,
    roster_version,
    state_in_words,
    withdrawn_round,
)
from tournaments.display.shared import page_of
from tournaments.display.standings import Ranking, caveats, podiums, ranking, screen_standings
from tournaments.display.table_list import table_items
from tournaments.event import Competitor, Event, Group
from tournaments.forms.announce import suggested_minutes
from tournaments.text.pieces import piece_letters

register = template.Library()
register.filter(boards.first_side_result)
register.filter(boards.seats)
register.filter(boards.shows_position)
register.filter(boards.table_notes)
register.filter(standings_rows.ranked_rows)
register.filter(standings_rows.starting_rows)
register.filter(standings_rows.tiebreak_cells)
register.filter(caveats)
register.filter(crosstable)
register.filter(deciders)
register.filter(details)
register.filter(pairings_version)
register.filter(piece_letters)
register.filter(drawing)
register.filter(entries)
register.filter(facts_of)
register.filter(games_table)
register.filter(is_wide)
register.filter(knockout_phase)
register.filter(player_poll_interval)
register.filter(page_of)
register.filter(max_delay)
register.filter(playing_tables)
register.filter(podiums)
register.filter(roster_version)
register.filter(rounds_to_miss)
register.filter(scheduled_phase)
register.filter(screen_standings)
register.filter(state_in_words)
register.filter(suggested_minutes)
register.filter(table_items)
register.filter(withdrawn_round)


@register.filter
def name_column(event: Event) -> NameColumn:
    return NameColumn(event)


@register.filter
def name_cell(competitor: Competitor, names: NameColumn) -> SafeString:
    return names.cell(competitor)


@register.simple_tag(takes_context=True)
def sheet_url(context: template.Context, name: str, *arguments: object) -> str:
    """From a sheet with juniors' full names, it leads to another such sheet."""
    return reverse(":".join([*context["request"].resolver_match.namespaces, name]), args=arguments)


@register.simple_tag(takes_context=True)
def ranking_in_view(context: template.Context, group: Group) -> Ranking:
    """A screen has the first tie-breaks and the reasons; paper has every figure instead."""
    on_paper = bool(context.get("on_paper"))
    brief = not (on_paper or context.get("every_figure"))
    return ranking(group, context.get("in_view"), brief=brief, reasons=not on_paper)


@register.simple_tag
@cache
def icon_as_data() -> str:
    icon = Path(settings.STATICFILES_DIRS[0], "icon.svg").read_bytes()
    return f"data:image/svg+xml;base64,{b64encode(icon).decode()}"
