"""Which player of a rating list someone is, if that can be told, and who else they might be."""

from dataclasses import dataclass
from typing import Any, Protocol

from django.utils import timezone

from tournaments.ratinglists.players import Kind, RatedPlayer, spellings_of, words_of
from tournaments.ratinglists.store import MOST_NAMESAKES, Publisher, RatingList, loaded_lists
from tournaments.text.clubs import club_key
from tournaments.text.identity import Person

MOST_OFFERED = 6
_MOST_CONSIDERED = 30
_FURTHEST_RATING = 200  # between a rating that was given and one in the list
_SHORTEST_SEARCH = 3


class PlayerDetails(Person, Protocol):
    """A stored player, or a line of a player list."""

    @property
    def rating(self) -> Any: ...
    @property
    def federation(self) -> Any: ...
    @property
    def sex(self) -> Any: ...


@dataclass(frozen=True)
class Match:
    candidates: tuple[RatedPlayer, ...] = ()
    is_sure: bool = False  # there is one candidate, and no reason to ask
    is_partial: bool = False  # the name so far is only the beginning of theirs
    has_more: bool = False  # than are offered


def match(entry: PlayerDetails, ratings: RatingList, *, partial: bool = False) -> Match:
    """With `partial`, a name that finds nobody is taken as still being typed."""
    if (numbered := _by_id(entry, ratings)) is not None:
        # A slip in an ID gives a stranger, so the name has to agree.
        same = [each for each in numbered if _shares_a_word(entry.name, each.name)]
        return Match(tuple((same or numbered)[:1]), is_sure=bool(same))
    named, is_whole_name = ratings.named(entry.name), len(words_of(entry.name)) > 1
    longer = ratings.with_words(entry.name, _MOST_CONSIDERED) if is_whole_name else []
    longer = [each for each in longer if _rating_fits(entry, each) or not each.ratings]
    possible = [each for each in dict.fromkeys(named + longer) if _may_be(entry, each)]
    if possible:
        best = _singled_out(entry, possible)
        is_alone = len(best) == 1 and is_whole_name and len(named) < MOST_NAMESAKES
        if is_alone and best[0] in named and _rating_fits(entry, best[0]):
            return Match((best[0],), is_sure=True)
        return _offer(list(dict.fromkeys(best + possible)))
    if partial and len(entry.name) >= _SHORTEST_SEARCH:
        found = ratings.search(entry.name, _MOST_CONSIDERED)
        return _offer([each for each in found if _may_be(entry, each)], is_partial=True)
    return Match()


def details_of(player: RatedPlayer, kind: Kind) -> dict[str, Any]:
    """What the list knows, by the names of a Player's columns."""
    details = {
        "rating": player.rating(kind),
        "k_factor": player.k_factor(kind),
        "title": player.title,
        "federation": player.federation,
        "fide_id": player.fide_id,
        "national_id": player.national_id,
        "sex": player.sex,
        "birth_date": str(player.year or ""),
        "club": player.club,
    }
    return {column: value for column, value in details.items() if value}


def further_details(entry: PlayerDetails, kind: Kind) -> dict[str, Any]:
    """What the sign-up form does not ask, of someone whose ID and name are in a list."""
    for ratings in loaded_lists():
        if _by_id(entry, ratings) and (found := match(entry, ratings)).is_sure:
            details = details_of(found.candidates[0], ratings.usable_kind(kind))
            return {
                c: details[c] for c in ("title", "federation", "sex", "k_factor") if c in details
            }
    return {}


def name_for(typed: str, player: RatedPlayer) -> str:
    """A whole name stays as it was typed, with its accents. Part of one becomes the list's."""
    return typed if is_name_of(typed, player) and not typed.islower() else player.name


def is_name_of(typed: str, player: RatedPlayer) -> bool:
    """Two or more whole words of their name, and no other."""
    theirs = set(words_of(player.name))
    return any(len(words) > 1 and theirs.issuperset(words) for words in spellings_of(typed))


def _offer(candidates: list[RatedPlayer], *, is_partial: bool = False) -> Match:
    has_more = len(candidates) > MOST_OFFERED
    return Match(tuple(candidates[:MOST_OFFERED]), is_partial=is_partial, has_more=has_more)


def _by_id(entry: PlayerDetails, ratings: RatingList) -> list[RatedPlayer] | None:
    """None if the entry has no ID that settles it in this list."""
    if ratings.publisher is Publisher.FIDE:
        return ratings.with_fide_id(entry.fide_id) if entry.fide_id else None
    found = ratings.with_national_id(entry.national_id) if entry.national_id else []
    return found or (entry.fide_id and ratings.with_fide_id(entry.fide_id)) or None


def _shares_a_word(name: str, other: str) -> bool:
    theirs = set(words_of(other))
    return any(not theirs.isdisjoint(words) for words in spellings_of(name))


def _may_be(entry: PlayerDetails, player: RatedPlayer) -> bool:
    """False if something that is known of both differs."""
    pairs = (
        (entry.birth_date[:4], str(player.year or "")),
        (entry.federation, player.federation),
        (entry.sex, player.sex),
        (entry.fide_id.lstrip("0"), player.fide_id),
        (entry.national_id.upper(), player.national_id),
    )
    if any(ours and theirs and ours != theirs for ours, theirs in pairs):
        return False
    if entry.age.isdecimal() and player.year:
        return abs(timezone.now().year - int(entry.age) - player.year) <= 1
    return True


def _singled_out(entry: PlayerDetails, possible: list[RatedPlayer]) -> list[RatedPlayer]:
    """Of namesakes, those of the same club, or else with the very rating that was given."""
    club = club_key(entry.club)
    club_mates = [each for each in possible if club and club_key(each.club) == club]
    return club_mates or [each for each in possible if entry.rating in each.ratings] or possible


def _rating_fits(entry: PlayerDetails, player: RatedPlayer) -> bool:
    if not entry.rating:
        return True
    return any(abs(entry.rating - rating) <= _FURTHEST_RATING for rating in player.ratings)
