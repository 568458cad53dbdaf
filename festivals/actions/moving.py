"""Moving someone to another section, and merging two sections."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from typing import Any, TypeVar

from django.db.models import Model, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from containers.write import ContainerActor, ContainerWrite, writing
from festivals.actions.boards import lay_out
from festivals.actions.finding import by_section, naming, part_of
from festivals.models import Festival, Move
from festivals.overview import Overview, Part, load_overview
from pairing.scoring import LEFT_OUT, Outcome
from tournaments.actions import write as tournaments
from tournaments.actions.entrants import byes, fees, players, several
from tournaments.actions.entrants.players import Roster
from tournaments.actions.rounds.draws import unseat_all
from tournaments.actions.rounds.seating import tables_of
from tournaments.actions.write import Actor, RefusedError, Write, values_of
from tournaments.display.fees import has_paid
from tournaments.event import Competitor, Event
from tournaments.models import Entrant, KeepApart, KeptApart, Player, Round, Seat, SignUp
from tournaments.text.fees import read_fee
from tournaments.text.phrases import Phrase, about_rounds, each_once, sentences, some_of

M = TypeVar("M", bound=Model)


def move(
    actor: ContainerActor[Festival],
    entrant_ids: Collection[int],
    to: str,
    *,
    half_points: bool = False,
) -> None:
    """Whoever has been paired stays on record in their old section, as having left it."""
    with writing(actor, "move") as write:
        overview = load_overview(write.container)
        groups, target = by_section(overview, entrant_ids), part_of(overview, to)
        groups = [(source, going) for source, going in groups if source is not target]
        if not groups:
            return
        said = []
        for source, going in groups:
            _require_movable(overview, source, going, target)
            with naming(target):
                _require_credit(target, half_points)
            said += _move(write, overview, source, going, target, half_points)
        lay_out(write)
        everyone = [each for _source, going in groups for each in going]
        moved = Phrase("players-moved", names=some_of(everyone), target=target, count=len(everyone))
        if len(everyone) == 1:
            moved = Phrase("player-moved", name=everyone[0], source=groups[0][0], target=target)
        write.summary = sentences(moved, *each_once(said))
        write.is_joint = True


def _require_movable(
    overview: Overview, source: Part, going: Sequence[Competitor], target: Part
) -> None:
    for competitor in going:
        if now := overview.moved_to(competitor):
            sentence = _("%(name)s has already moved to %(section)s.")
            raise RefusedError(sentence % {"name": competitor, "section": now.name})
    _require_alike(source, target)


def _move(
    write: ContainerWrite[Festival],
    overview: Overview,
    source: Part,
    going: Sequence[Competitor],
    target: Part,
    half_points: bool,
) -> list[Phrase]:
    earlier = {c.id: [r.id for r in overview.records_of(c) if r.id != c.id] for c in going}
    played = [each for each in going if source.event.has_paired(each)]
    with naming(source):
        _depart(write.within(source.tournament), played, [c for c in going if c not in played])
    with naming(target), tournaments.writing(write.within(target.tournament), "move") as there:
        ids, said = _arrive(there, {c.id: _roster(c, target) for c in going}, earlier, half_points)
    for each in going:
        left = [each.id, *earlier[each.id]] if each in played else earlier[each.id]
        _record(write, [each.id, *left], left, ids[each.id])
    said += _book_byes(write, source.event, target, ids)
    said += _about_open_games(part_of(load_overview(write.container), source.slug), played)
    return said + _about_fee(source, target, going) + _about_names(source, target)


def _depart(actor: Actor, played: Sequence[Competitor], unpaired: Sequence[Competitor]) -> None:
    if unpaired:
        several.apply(actor, several.Remove(), [each.id for each in unpaired])
    if played:
        with tournaments.writing(actor, "status") as write:
            said = players.withdraw(write, played)
            for competitor in played:
                fees.leave_uncounted(write, competitor)
            write.summary = sentences(several.Withdraw().headline(played), *said)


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
        joining = source.entrants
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
    write: Write, rosters: Mapping[int, Roster], earlier: Mapping[int, list[int]], half_points: bool
) -> tuple[dict[int, int], list[Phrase]]:
    """Returns their entrant ids here, by their old ones. `earlier` has each one's other records.

    Someone who played here before takes up that record again.
    """
    here = write.event.competitors
    ids = {old: pk for old in rosters for pk in reversed(earlier[old]) if pk in here}
    new = {old: roster for old, roster in rosters.items() if old not in ids}
    said, summaries = [], []
    for old, pk in ids.items():
        said += _return(write, rosters[old], here[pk], half_points)
        summaries.append(write.summary)
    if new:
        players.admit(write, list(new.values()))
        summaries.append(write.summary)
        ids |= {old: roster.entrant.pk for old, roster in new.items()}
        if half_points:
            said += byes.credit_missed_rounds(write, [ids[old] for old in new])
    write.summary = sentences(*summaries)
    return ids, said


def _return(write: Write, roster: Roster, back: Competitor, half_points: bool) -> list[Phrase]:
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
    return players.arrive(write, back, half_points=half_points)[1:]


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


def _about_open_games(source: Part, gone: Sequence[Competitor]) -> list[Phrase]:
    """Leaving does not settle a game under way, so the opponent may be waiting at the board."""
    sheet = source.event.current
    boards = [t.number for t in tables_of(sheet, gone) if t in sheet.unfinished] if sheet else []
    if len(boards) > 1:
        return [Phrase("moved-games-open", boards=some_of(boards), section=source)]
    return [Phrase("moved-game-open", board=board, section=source) for board in boards]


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
