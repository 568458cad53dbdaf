"""Which of a tournament's players each line of a list means, and where the organiser must say."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from zlib import crc32

from django.utils.translation import gettext as _

from tournaments.models import Player
from tournaments.playerlist import ListedPlayer
from tournaments.text.identity import People, same_birth, same_club, same_ids, told_apart

SOMEONE_ELSE = "new"


@dataclass(frozen=True)
class Doubt:
    """A line that may be one of these players, or someone else."""

    entry: ListedPlayer
    candidates: Sequence[Player]
    answer: str = ""  # a candidate's id, `SOMEONE_ELSE`, or empty while it is open

    @property
    def key(self) -> str:
        """It names the line's details, so that an answer does not outlive an edit of them."""
        entry = self.entry
        details = (entry.name, entry.fide_id, entry.national_id, entry.birth_date, entry.club)
        return f"same-{crc32(repr((*details, entry.age)).encode()):08x}"

    @property
    def question(self) -> str:
        player = self.candidates[0]
        if len(self.candidates) > 1:
            text = _("“%(name)s” could be more than one player here. Say below who it is.")
        elif self.entry.fide_id and player.fide_id not in ("", self.entry.fide_id):
            text = _(
                "“%(name)s” is in the tournament with another FIDE ID, %(id)s. "
                "Say below whether this is someone else."
            )
        else:
            text = _("Is “%(name)s” the %(player)s who is in already? Say so below.")
        return text % {"name": self.entry.name, "player": player, "id": player.fide_id}


class Matching:
    """`found` has a player or None for each entry. An open doubt is None there."""

    def __init__(
        self,
        players: Iterable[Player],
        entries: Sequence[ListedPlayer],
        answers: Mapping[str, str],
        *,
        update_only: bool = False,
    ) -> None:
        self.known = People(players)
        self.found = [self.known.with_id(entry) for entry in entries]
        self.doubts: dict[int, Doubt] = {}  # by the entry's index
        self._update_only = update_only
        # The surest matches come first, so that a line's namesake cannot take its player.
        for by_club in (True, False):
            for at, entry in enumerate(entries):
                self.found[at] = self.found[at] or self._by_name(entry, entries, by_club=by_club)
        listed = {player.pk for player in self.found if player}
        for at, entry in enumerate(entries):
            if not self.found[at] and (candidates := self._candidates(entry, listed)):
                self._ask(at, Doubt(entry, candidates), answers)

    def _by_name(
        self, entry: ListedPlayer, entries: Sequence[ListedPlayer], *, by_club: bool
    ) -> Player | None:
        """Another club alone is an update, unless a second line fits that player better."""
        fitting = [p for p in self.known.namesakes(entry) if not _contradicts(entry, p)]
        if by_club:
            fitting = [p for p in fitting if same_birth(entry, p)] or fitting
            fitting = [p for p in fitting if same_club(entry, p)] or fitting
            if len(fitting) == 1 and same_club(entry, fitting[0]) is not True:
                return fitting[0] if same_birth(entry, fitting[0]) else None
        if len(fitting) != 1:
            return None
        others = (e for e, p in zip(entries, self.found, strict=True) if p is fitting[0])
        return None if any(told_apart(entry, other) for other in others) else fitting[0]

    def _candidates(self, entry: ListedPlayer, listed: set[int]) -> list[Player]:
        namesakes = [p for p in self.known.namesakes(entry) if p.pk not in listed]
        if self._update_only:  # a federation's list is full of namesakes, and their IDs decide
            namesakes = [p for p in namesakes if same_ids(entry, p) is not False]
        similar = (p for p in self.known.similar(entry) if p.pk not in listed)
        return namesakes or [p for p in similar if not told_apart(entry, p)]

    def _ask(self, at: int, doubt: Doubt, answers: Mapping[str, str]) -> None:
        answer = answers.get(doubt.key, "")
        self.found[at] = next((p for p in doubt.candidates if str(p.pk) == answer), None)
        valid = self.found[at] or answer == SOMEONE_ELSE
        self.doubts[at] = Doubt(doubt.entry, doubt.candidates, answer if valid else "")


def _contradicts(entry: ListedPlayer, player: Player) -> bool:
    return same_ids(entry, player) is False or same_birth(entry, player) is False
