"""Moving someone to another section, and merging two sections."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, TypeVar

from django.db.models import Model, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from containers.write import ContainerActor, ContainerWrite, writing
from festivals.actions.boards import lay_out
from festivals.actions.finding import naming, part_of
from festivals.models import Festival, Move
from festivals.overview import Part, load_overview
from pairing.scoring import LEFT_OUT, Outcome
from tournaments.actions import write as tournaments
from tournaments.actions.checks import competitor_of
from tournaments.actions.entrants import byes, fees, players
from tournaments.actions.entrants.players import Roster
from tournaments.actions.rounds.draws import unseat_all
from tournaments.actions.write import RefusedError, Write, values_of
from tournaments.display.fees import has_paid
from tournaments.event import Competitor, Event, Side
from tournaments.models import Entrant, KeepApart, KeptApart, Player, Round, Seat, SignUp
from tournaments.text.fees import read_fee
from tournaments.text.phrases import Phrase, about_rounds, sentences, some_of

M = TypeVar("M", bound=Model)


def move(
    actor: ContainerActor[Festival], entrant_id: int, to: str, *, half_points: bool = False
) -> None:
    """Whoever has been paired stays on record in their old section, as having left it."""
    with writing(actor, "move") as write:
        overview = load_overview(write.container)
        source, target = overview.part_with(entrant_id), part_of(overview, to)
        if source is None:
            raise RefusedError(_("That player is no longer in the list."))
        if source is target:
            return
        competitor = competitor_of(source.event, entrant_id)
        if now := overview.moved_to(competitor):
            sentence = _("%(name)s has already moved to %(section)s.")
            raise RefusedError(sentence % {"name": competitor, "section": now.name})
        _require_alike(source, target)
        with naming(target):
            _require_credit(target, half_points)
        others = [each.id for each in overview.records_of(competitor) if each.id != entrant_id]
        back = next((c for pk in others if (c := target.event.competitors.get(pk))), None)
        with naming(source):
            if source.event.has_paired(competitor):
                players.set_status(write.within(source.tournament), entrant_id, Entrant.Status.LEFT)
                fees.leave_uncounted(write.within(source.tournament), entrant_id)
                others.insert(0, entrant_id)
            else:
                players.remove(write.within(source.tournament), entrant_id)
        with naming(target), tournaments.writing(write.within(target.tournament), "move") as there:
            new_id, said = _arrive(there, _roster(competitor, target), back, half_points)
        _record(write, [entrant_id, *others], others, new_id)
        said += _book_byes(write, source.event, target, {entrant_id: new_id})
        said += _about_open_game(part_of(load_overview(write.container), source.slug), entrant_id)
        said += _about_fee(source, target, [competitor]) + _about_names(source, target)
        lay_out(write)
        moved = Phrase("player-moved", name=competitor, source=source, target=target)
        write.summary = sentences(moved, *said)
        write.is_joint = True


def merge(actor: ContainerActor[Festival], slug: str, into: str) -> None:
    """The first section's players join the second, and the first is deleted."""
    with writing(actor, "merge") as write:
        overview = load_overview(write.container)
        source, target = part_of(overview, slug), part_of(overview, into)
        if source is target:
            raise RefusedError(_("Choose another section to merge it into."))
        if started := next((p for p in (source, target) if p.event.published), None):
            sentence = _("%(section)s has started, so it cannot be merged. Move players instead.")
            raise RefusedError(sentence % {"section": started.name})
        _require_alike(source, target)
        with naming(source), tournaments.writing(write.within(source.tournament), "merge") as old:
            _empty_and_delete(old)
            old.summary = Phrase("sections-merged", source=source, target=target)
        joining = overview.entrants_of(source)
        rosters = {each.id: _roster(each, target) for each in joining}
        with naming(target), tournaments.writing(write.within(target.tournament), "merge") as new:
            if rosters:
                players.admit(new, list(rosters.values()))
            ids = {pk: roster.entrant.pk for pk, roster in rosters.items()}
            _bring_along(new, source.event, ids)
            new.summary = old.summary
        for each in (each for each in joining if len(overview.records_of(each)) > 1):
            were = [record.id for record in overview.records_of(each)]
            _record(write, were, [pk for pk in were if pk != each.id], ids[each.id])
        said = _book_byes(write, source.event, target, ids) + _about_fee(source, target, joining)
        _widen_limits(write, source, target)
        lay_out(write)
        write.summary = sentences(old.summary, *said, *_about_names(source, target))
        write.is_joint = True


def _require_alike(source: Part, target: Part) -> None:
    if source.tournament.boards != target.tournament.boards:
        sentence = _("%(source)s and %(target)s do not have the same number of players a side.")
        raise RefusedError(sentence % {"source": source.name, "target": target.name})


def _require_credit(target: Part, half_points: bool) -> None:
    phase = target.event.phase
    if half_points and phase.published and not phase.format.takes_requested_byes:
        raise RefusedError(_("Its format gives no points for missed rounds. Choose 0 points."))


def _record(write: ContainerWrite[Festival], were: list[int], old: list[int], new: int) -> None:
    """Replaces the moves of the entrants that they `were`. `old` has the latest first."""
    write.delete(write.container.moves.filter(Q(old__in=were) | Q(new__in=were)))
    for pk in reversed(old):
        if pk != new:
            write.create(Move(festival_id=write.container.pk, old=pk, new=new))


def _arrive(
    write: Write, roster: Roster, back: Competitor | None, half_points: bool
) -> tuple[int, list[Phrase]]:
    """Someone who played here before takes up that record, `back`, again."""
    if back is None:
        players.admit(write, [roster])
        pk = roster.entrant.pk
        return pk, byes.credit_missed_rounds(write, [pk]) if half_points else []
    if not back.has_left:
        raise RefusedError(_("%(name)s is already in the list.") % {"name": back})
    if write.tournament.for_teams:  # its roster here has games, so it stays
        others = (c.name for c in write.event.competitors.values() if c.id != back.id)
        players.require_new_names([roster.name], others)
        write.update(back.entrant, name=roster.name)
        ticks = [player.paid for player in roster.players]
        for player in back.players:
            write.update(player, paid=Player.Paid.YES if Player.Paid.YES in ticks else ticks[0])
    else:
        write.update(back.player, **values_of(roster.players[0]) | {"entrant_id": back.id})
    back = write.reread().competitors[back.id]
    return back.id, players.arrive(write, back, half_points=half_points)[1:]


def _roster(competitor: Competitor, target: Part) -> Roster:
    status = Entrant.Status.HERE if competitor.has_left else competitor.entrant.status
    moving = [_copy(player) for player in competitor.players]
    for player in (player for player in moving if player.section):
        if player.tag == player.section:  # a list without tags has its sections as tags
            player.tag = target.name
        player.section = target.name
    return Roster(_copy(competitor.entrant, status=status), moving)


def _book_byes(
    write: ContainerWrite[Festival], source: Event, target: Part, ids: dict[int, int]
) -> list[Phrase]:
    """Byes booked ahead are booked again, where the new section has those rounds to come."""
    phase, rounds, lost = target.event.phase, source.rows.of(Round), []
    for seat in source.rows.of(Seat).values():
        row = rounds[seat.round_id]
        booked = not seat.match_id and Outcome(seat.kind) in LEFT_OUT
        if not (booked and seat.entrant_id in ids and row.state != Round.State.PUBLISHED):
            continue
        if row.number >= phase.next_number and row.number in byes.bookable_rounds(phase):
            there = write.within(target.tournament)
            byes.book_bye(there, ids[seat.entrant_id], row.number, Outcome(seat.kind))
        else:
            lost.append(row.number)
    return about_rounds("booked-byes-cancelled", lost)


def _about_open_game(source: Part, entrant_id: int) -> list[Phrase]:
    """Leaving does not settle a game under way, so the opponent may be waiting at the board."""
    sheet = source.event.current
    place = sheet.place_of(entrant_id) if sheet else None
    if sheet and isinstance(place, Side) and place.table in sheet.unfinished:
        return [Phrase("moved-game-open", board=place.table.number, section=source)]
    return []


def _about_fee(source: Part, target: Part, moving: Sequence[Competitor]) -> list[Phrase]:
    """A fee belongs to a section, so whoever has paid may now have paid too much or too little."""
    old, new = source.tournament.fee, target.tournament.fee
    if not (moving and fees_differ(source, target)):
        return []
    said = [Phrase("other-fee-there", target=target, new=new or "0", source=source, old=old or "0")]
    if paid := [each for each in moving if has_paid(each)]:
        said.append(Phrase("paid-other-fee", names=some_of(paid)))
    return said


def fees_differ(one: Part, other: Part) -> bool:
    first, second = (read_fee(part.tournament.fee) for part in (one, other))
    currencies = {fee.currency for fee in (first, second) if fee and fee.currency}
    return first.hundredths != second.hundredths or len(currencies) > 1


def _about_names(source: Part, target: Part) -> list[Phrase]:
    exposed = source.tournament.short_names and not target.tournament.short_names
    return [Phrase("names-in-full-there", section=target)] if exposed else []


def _empty_and_delete(write: Write) -> None:
    unseat_all(write, write.event.sheets)
    rows = write.reread().rows
    for model in (Seat, KeepApart, SignUp, Entrant):
        write.delete(rows.of(model).values())
    write.update(write.tournament, deleted_at=timezone.now())


def _bring_along(write: Write, source: Event, ids: dict[int, int]) -> None:
    """Sign-ups that wait for an answer, and groups that are kept apart."""
    here = write.tournament.pk
    write.create_all([_copy(each, tournament_id=here) for each in source.rows.of(SignUp).values()])
    groups = {
        pk: write.create(_copy(group, tournament_id=here)).pk
        for pk, group in source.rows.of(KeepApart).items()
    }
    members: Sequence[KeptApart] = [
        KeptApart(group_id=groups[member.group_id], entrant_id=ids[member.entrant_id])
        for member in source.rows.of(KeptApart).values()
        if member.entrant_id in ids
    ]
    write.create_all(members)


def _widen_limits(write: ContainerWrite[Festival], source: Part, target: Part) -> None:
    limits = {}
    for column in ("min_rating", "max_rating", "min_age", "max_age"):
        both = [getattr(part.section, column) for part in (source, target)]
        limits[column] = None if None in both else (min if "min" in column else max)(both)
    write.update(target.section, **limits)


def _copy(row: M, **instead: Any) -> M:
    return type(row)(**values_of(row) | instead)
