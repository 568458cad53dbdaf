"""The controls that choose a rating list, and that say which of its players someone is."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from tournaments.forms.list_source import Option, digest
from tournaments.models import Player, Tournament
from tournaments.playerlist import ListedPlayer, Role
from tournaments.ratinglists.matching import Match, PlayerDetails, details_of, match, name_for
from tournaments.ratinglists.players import Kind, RatedPlayer, kind_for
from tournaments.ratinglists.store import Publisher, RatingList, loaded_lists
from tournaments.text.identity import People
from tournaments.text.localised import colon

NOBODY = "none"


def key_of(player: RatedPlayer) -> str:
    return player.national_id or player.fide_id or digest(player)


@dataclass(frozen=True)
class Offer:
    """Those whom an entry may be. Show it with ratings/offer.html."""

    entry: PlayerDetails
    name: str  # of the control
    match: Match
    kind: Kind
    answer: str

    @property
    def chosen(self) -> RatedPlayer | None:
        """A sure match stands until it is declined. Any other needs an answer."""
        if self.match.is_sure:
            return None if self.answer == NOBODY else self.match.candidates[0]
        return next((p for p in self.match.candidates if key_of(p) == self.answer), None)

    @property
    def options(self) -> list[Option]:
        chosen = self.chosen
        return [
            Option(key_of(p), p.name, p is chosen, p.facts(self.kind))
            for p in self.match.candidates
        ]


class ListChoice:
    """Which ratings are taken. Show it with ratings/choice.html.

    Unless others are chosen, they follow the time control, in the list that most IDs are from.
    """

    def __init__(
        self, data: Mapping[str, str], tournament: Tournament, players: Collection[Player] = ()
    ) -> None:
        self.lists = loaded_lists()
        self._answer = data.get("rating_list", "")
        self._choices = {
            f"{each.publisher}-{kind}": (each, kind)
            for each in self.lists
            for kind in each.kinds or [Kind.STANDARD]
        }
        self.ratings: RatingList | None = None
        self.kind = kind_for(tournament)
        if not self.lists:
            return
        national = sum(bool(p.national_id) - bool(p.fide_id) for p in players) > 0
        usual = self.lists[-1 if national else 0]
        self._usual = usual, usual.usable_kind(self.kind)
        if self._answer != NOBODY:
            self.ratings, self.kind = self._choices.get(self._answer, self._usual)

    @property
    def key(self) -> str:
        return f"{self.ratings.publisher}-{self.kind}" if self.ratings else NOBODY

    @property
    def is_worth_showing(self) -> bool:
        """Even when it finds nobody: it was changed, or the other list may find them."""
        return len(self.lists) > 1 or bool(self.lists and self._answer)

    @property
    def options(self) -> list[Option]:
        """The usual one has an empty value, so that it changes with the time control."""
        options = [
            Option(
                "" if choice == self._usual and key != self._answer else key,
                f"{choice[0].publisher.label}{colon()} {choice[1].label}",
                choice == (self.ratings, self.kind),
            )
            for key, choice in self._choices.items()
        ]
        return [*options, Option(NOBODY, _("No list"), self.ratings is None)]

    def look_up_id(self, number: str) -> tuple[Role, str] | None:
        """Which kind of ID it is, and whose. The chosen list is asked first."""
        for each in sorted(self.lists, key=lambda each: each is not self.ratings):
            is_fide = each.publisher is Publisher.FIDE
            if found := each.with_fide_id(number) if is_fide else each.with_national_id(number):
                return Role.FIDE_ID if is_fide else Role.NATIONAL_ID, found[0].name
        return None


class FillIn:
    """A player list's entries, with their gaps filled from a rating list.

    Those who are in the tournament already are left as they are: refreshing is asked for apart.
    """

    def __init__(
        self,
        entries: Sequence[ListedPlayer],
        data: Mapping[str, str],
        choice: ListChoice,
        players: Collection[Player],
        being_typed: ListedPlayer | None,
    ) -> None:
        self.choice = choice
        self.offers: list[Offer] = []
        self.entries: list[ListedPlayer] = []
        known = People(players)
        for entry in entries:
            name = "rated-" + digest(entry.name, entry.club, entry.fide_id, entry.birth_date)
            answer = data.get(name, "")
            if choice.ratings and not (known.twin(entry) or known.with_id(entry)):
                partial = entry is being_typed or answer not in ("", NOBODY)
                found = match(entry, choice.ratings, partial=partial)
                if found.candidates:
                    self.offers.append(offer := Offer(entry, name, found, choice.kind, answer))
                    entry = _filled(entry, offer)
            self.entries.append(entry)

    @property
    def sure(self) -> list[Offer]:
        return [offer for offer in self.offers if offer.match.is_sure]

    @property
    def doubts(self) -> list[Offer]:
        return [offer for offer in self.offers if not offer.match.is_sure]

    @property
    def problems(self) -> list[str]:
        return chosen_twice(self.offers, self.entries)

    @property
    def preview_tokens(self) -> set[str]:
        """Nothing is filled in, and no doubt is passed over, that the preview has not shown."""
        shown = (offer for offer in self.offers if not offer.match.is_partial)
        return {digest(offer.name, offer.match.candidates) for offer in shown}


def chosen_twice(offers: Sequence[Offer], everyone: Iterable[PlayerDetails]) -> list[str]:
    """`everyone` is as they would be stored."""
    chosen = Counter(offer.chosen for offer in offers if offer.chosen)
    ids = Counter(number for each in everyone for number in (each.fide_id, each.national_id))
    sentence = _("Two players are taken for the rating list’s %(name)s. Change one of them.")
    return [
        sentence % {"name": player.name}
        for player, times in chosen.items()
        if times > 1
        or any(ids[number] > 1 for number in (player.fide_id, player.national_id) if number)
    ]


def _filled(entry: ListedPlayer, offer: Offer) -> ListedPlayer:
    """What was typed always stands."""
    if offer.chosen is None:
        return entry
    details = details_of(offer.chosen, offer.kind)
    gaps = {column: value for column, value in details.items() if not getattr(entry, column)}
    return replace(entry, name=name_for(entry.name, offer.chosen), **gaps)
