"""On the sign-up form: who in the rating list is signing up."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from django.http import QueryDict
from django.utils import timezone

from pairing.ratings.fide import LAST_JUNIOR_AGE
from tournaments.event import Event
from tournaments.forms.rating_matches import NOBODY, Offer, key_of
from tournaments.playerlist import MAX_NAME_LENGTH, ListedPlayer
from tournaments.ratinglists.matching import Match, details_of, is_name_of, match, name_for
from tournaments.ratinglists.players import kind_for
from tournaments.ratinglists.store import Publisher, RatingList, loaded_lists
from tournaments.text.names import tidy

_CONTROL = "listed"
_FILLED = ("rating", "club", "birth_date", "fide_id", "national_id")


class ListedSignUp:
    """Show it with ratings/sign_up.html. Nobody is taken for a listed player unless they say so."""

    def __init__(self, data: QueryDict | None, event: Event) -> None:
        self.slug = event.slug
        self._data = data
        self.lists = loaded_lists()
        self.offer: Offer | None = None
        if not (data and self.lists):
            return
        typed = {name: tidy(data.get(name, "")[:MAX_NAME_LENGTH]) for name in ("name", *_FILLED)}
        entry = ListedPlayer(
            0,
            typed["name"],
            fide_id=typed["fide_id"].replace(" ", ""),
            national_id=typed["national_id"],
            birth_date=typed["birth_date"],
        )
        matches = [(each, _public_match(entry, each, event)) for each in self.lists]
        # A whole name in the second list comes before the beginning of one in the first.
        ratings, found = min(matches, key=lambda m: (not m[1].candidates, m[1].is_partial))
        kind = ratings.usable_kind(kind_for(event.tournament))
        if found.candidates:
            asked = replace(found, is_sure=False)
            self.offer = Offer(entry, _CONTROL, asked, kind, data.get(_CONTROL, ""))

    @property
    def needs_an_answer(self) -> bool:
        """Without JavaScript, or when the answer was about another name."""
        offer = self.offer
        return bool(
            offer and not (offer.chosen or offer.answer == NOBODY or offer.match.is_partial)
        )

    @property
    def values(self) -> dict[str, dict[str, Any]]:
        """What each answer puts in the form's empty fields."""
        if (offer := self.offer) is None:
            return {}
        return {
            key_of(player): {
                "name": name_for(offer.entry.name, player),
                **{k: v for k, v in details_of(player, offer.kind).items() if k in _FILLED},
            }
            for player in offer.match.candidates
        }

    def filled_data(self) -> QueryDict | None:
        if not (self._data and self.offer and self.offer.chosen):
            return self._data
        data = self._data.copy()
        for name, value in self.values[self.offer.answer].items():
            if name == "name" or not data.get(name, "").strip():
                data[name] = str(value)
        return data


def _public_match(entry: ListedPlayer, ratings: RatingList, event: Event) -> Match:
    """FIDE publishes its list. A national or club list may hold children whom nobody publishes."""
    if ratings.publisher is Publisher.FIDE:
        return match(entry, ratings, partial=True)
    # If a typed year ruled a child out, a few guesses would find the right one.
    found = match(replace(entry, birth_date=""), ratings, partial=True)
    shown, typed_year = [], entry.birth_date[:4]
    for player in found.candidates:
        is_junior = player.year >= timezone.now().year - LAST_JUNIOR_AGE
        if typed_year and player.year and not is_junior and typed_year != str(player.year):
            continue
        if is_name_of(entry.name, player) or not (is_junior or event.tournament.short_names):
            shown.append(player._replace(year=0) if is_junior else player)
    return replace(found, candidates=tuple(shown))
