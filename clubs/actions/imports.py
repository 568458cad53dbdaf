"""Storing a club that has been read from a file."""

from clubs.actions.appearance import put_logo
from clubs.files import ImportedClub
from clubs.models import Club, SeasonEntry
from containers.models import ContainerLink
from containers.write import ContainerWrite, creating
from festivals.actions.create import import_event
from tournaments.actions.setup.imports import reveal, saved_out_of_sight
from tournaments.text.phrases import Phrase


def import_club(imported: ImportedClub) -> ContainerLink:
    """Its tournaments go in a piece at a time, so other desks carry on. All appear together."""
    own = list(imported.tournaments.values())
    with (
        saved_out_of_sight([rows for _tie, rows in own]),
        creating(imported.club, "import") as (write, link),
    ):
        put_logo(write, imported.logo)
        _save_members(write, imported)
        reveal([rows.tournament for _tie, rows in own])
        for tie, rows in own:
            tie.club_id, tie.tournament_id = imported.club.pk, rows.tournament.pk
        write.create_all([tie for tie, _rows in own])
        for event in imported.events:
            import_event(event)
        for season, counts in imported.seasons:
            season.club_id = imported.club.pk
            write.create(season)
            for number, choice in counts.items():
                pk = imported.tournaments[number][0].tournament_id
                write.create(SeasonEntry(season_id=season.pk, tournament_id=pk, counts=choice))
        imported.club.require_consistent()
        write.summary = Phrase("club-created")
    return link


def _save_members(write: ContainerWrite[Club], imported: ImportedClub) -> None:
    for member in imported.members.values():
        member.club_id = write.container.pk
    write.create_all(list(imported.members.values()))
    for key, into in imported.merged.items():
        write.update(imported.members[key], merged_into_id=imported.members[into].pk)
