"""Players from lines as they are typed, or copied from a chat."""

import re
from collections import Counter
from dataclasses import dataclass

from django.utils.translation import gettext as _

from tournaments.playerlist import remarks
from tournaments.playerlist.dates import looks_like_date
from tournaments.playerlist.guesses import guesses
from tournaments.playerlist.ids import SEVERAL_IDS
from tournaments.playerlist.lines import TypedLine, split_title
from tournaments.playerlist.notes import phrase_without_notes
from tournaments.playerlist.phrases import PlayerPhrase, parse_phrase, split_players
from tournaments.playerlist.ratings import look_like_years, looks_like_rating
from tournaments.playerlist.reading import RawPlayer, ReadingState, check_size, excerpt
from tournaments.playerlist.results import Role
from tournaments.playerlist.rosters import fill_teams, has_team_names, players_by_team
from tournaments.playerlist.typed_blocks import player_lines
from tournaments.text.names import fold, surname_words


@dataclass
class _TypedPlayer:
    line: int
    phrase: PlayerPhrase
    team: str
    key: str


def typed_records(lines: list[TypedLine], reading: ReadingState) -> list[RawPlayer]:
    by_club = reading.teams and not has_team_names(lines)
    if reading.teams and not by_club:
        listed = players_by_team(lines, reading)
    else:
        listed = [(line, "") for line in player_lines(lines, reading)]
    players: list[_TypedPlayer] = []
    for line, team in listed:
        texts = _split_line(line.text, alone=len(listed) == 1)
        if line.is_several:
            texts = split_players(line.text, names_only=True)
        check_size(len(players) + len(texts))
        for text in texts:
            if key := reading.player_key(line.number, text, struck=line.struck):
                phrase = phrase_without_notes(line.number, text, reading)
                players.append(_TypedPlayer(line.number, phrase, team, key))
    _keep_numbered_names(players)
    _take_ages(players)
    _take_stray_ratings(players)
    _ask_rating_or_year(players, reading)
    commas = _comma_meaning(players, reading)
    records = [record for player in players for record in _records(player, commas, reading)]
    reading.guesses += guesses(records)
    return fill_teams(records, reading) if by_club else records


def _split_line(text: str, *, alone: bool) -> list[str]:
    if SEVERAL_IDS.fullmatch(text):
        return re.findall(r"\d+", text)
    if alone and re.search(r" 2[.)] ", text):  # a numbered list that lost its line ends
        return re.split(r"[,;]? \d{1,3}[.)] ", text)
    if alone:
        names = split_players(text, names_only=True)
        ratings = sum("\t" in name for name in names)
        detailed = any(name.isdecimal() or looks_like_date(name) for name in names)
        detailed = detailed or Role.AGE in parse_phrase(text).details
        if (
            len(names) > 2
            and ratings != 1
            and not detailed
            and not remarks.looks_like_club(names[-1])
        ):
            return names
    return split_players(text, names_only=False)


def _keep_numbered_names(players: list[_TypedPlayer]) -> None:
    """In "Bot 1", "Bot 2" ... "Bot 100" the number is part of the name, however large."""
    phrases = [player.phrase for player in players if len(player.phrase.texts) == 1]
    stems = {p.texts[0].rpartition(" ")[0] for p in phrases if re.search(r" \d\d$", p.texts[0])}
    for phrase in phrases:
        if phrase.ratings and phrase.texts[0] in stems:
            phrase.texts[0] += " " + phrase.ratings.pop(0)


def _take_ages(players: list[_TypedPlayer]) -> None:
    """A small number is an age if a club or a rating follows it, or if every line has one."""
    phrases = [player.phrase for player in players]
    small = [p for p in phrases if p.ratings and re.fullmatch(r"[4-9]|[1-9][0-9]", p.ratings[0])]
    juniors = sum(int(phrase.ratings[0]) <= 18 for phrase in small) * 2 > len(small)
    usual = juniors and len(small) > 1 and len(small) == sum(bool(p.ratings) for p in phrases)
    for phrase in small if juniors else ():
        if usual or phrase.after or phrase.texts[1:] or phrase.ratings[1:]:
            phrase.details[Role.AGE] = phrase.ratings.pop(0)


def _take_stray_ratings(players: list[_TypedPlayer]) -> None:
    """Text that is not a rating but stands where the other lines have one is asked about."""
    rated = [player.phrase for player in players if player.phrase.ratings]
    brackets = sum(phrase.bracketed for phrase in rated) * 2 > len(rated)
    stems = Counter(text.rpartition(" ")[0] for p in players for text in p.phrase.texts[:1])
    for player in players:
        phrase = player.phrase
        if phrase.ratings or not phrase.texts or not rated:
            continue
        name, last = phrase.texts[0], phrase.texts[-1]
        number = re.fullmatch(r"(.+) (-\d+|\d\d[a-z]?)", last)
        if number and stems[number[1]] < 2 and not fold(number[1]).endswith(("player", "guest")):
            phrase.texts[-1], stray = number[1], number[2]
        elif brackets and (word := re.search(r"\(([a-z\d]+)\)$", last)):
            phrase.texts[-1], stray = last[: word.start()].strip(), word[1]
        elif len(rated) * 2 >= len(players) and _ends_in_a_note(name):
            phrase.texts[0], _space, stray = name.rpartition(" ")
        elif len(phrase.texts) > 1 and last.islower() and not name.islower():
            stray = phrase.texts.pop()
        else:
            continue
        phrase.ratings, phrase.rating_is_doubtful = [stray], True


def _ends_in_a_note(name: str) -> bool:
    """As "Ana Ruiz tbc" does."""
    *words, last = name.split()
    return len(words) > 1 and all(map(str.istitle, words)) and last.isalpha() and last.islower()


def _ask_rating_or_year(players: list[_TypedPlayer], reading: ReadingState) -> None:
    rated = [player for player in players if player.phrase.ratings]
    if not look_like_years([player.phrase.ratings[0] for player in rated]):
        return
    question = _("is %(number)s a rating or a year of birth?")
    choices = {role.value: role.label for role in (Role.RATING, Role.BIRTH_DATE)}
    asked = question % {"number": rated[0].phrase.ratings[0]}
    if reading.ask("years", rated[0].line, asked, choices) == Role.BIRTH_DATE:
        for player in rated:
            player.phrase.details[Role.BIRTH_DATE] = player.phrase.ratings.pop(0)


def _comma_is_ambiguous(phrase: PlayerPhrase) -> bool:
    """Whether the text after the first comma could be a first name, a club or a player."""
    texts = phrase.texts
    if len(texts) < 2 or not phrase.commas or phrase.after:
        return False
    return not any(map(remarks.looks_like_club, texts[1:])) and not _is_suffix(texts[1])


def _is_suffix(text: str) -> bool:
    return fold(text) in {"jr", "sr", "jnr", "snr", "ii", "iii"}


def _has_one_surname(phrase: PlayerPhrase) -> bool:
    return len(surname_words(split_title(phrase.texts[0])[1])) == 1


def _has_age_and_club(phrase: PlayerPhrase) -> bool:
    """As "Dev Weber, Park Lane, 2019-06-08" has: a whole name, then several words."""
    dated = bool(phrase.details.keys() & {Role.AGE, Role.BIRTH_DATE})
    return dated and len(phrase.texts) == 2 and " " in phrase.texts[1]


def _comma_meaning(players: list[_TypedPlayer], reading: ReadingState) -> str:
    """What follows the comma in lines such as "García López, Ana" and "Ana Ruiz, Leeds"."""
    pairs = [player for player in players if _comma_is_ambiguous(player.phrase)]
    seconds = {fold(player.phrase.texts[1]) for player in pairs}
    repeats = len(pairs) >= 3 and len(seconds) * 2 <= len(pairs)
    ambiguous = [
        player
        for player in pairs
        if repeats
        or (reading.teams and not player.team)
        or not _has_one_surname(player.phrase)
        or (len(player.phrase.texts) > 2 and not player.phrase.ratings)
    ]
    if not ambiguous:
        return "first_name"
    default = ""
    if len(ambiguous) * 2 <= len(pairs) and all(len(p.phrase.texts) == 2 for p in ambiguous):
        default = "first_name"
    elif not any(_has_one_surname(player.phrase) for player in pairs):
        clubs = any(remarks.looks_like_club(t) for p in players for t in p.phrase.texts[1:2])
        dated = all(_has_age_and_club(player.phrase) for player in ambiguous)
        default = "club" if repeats or clubs or dated else ""
    first = ambiguous[0]
    question = _("in “%(text)s”, is “%(second)s” a first name, a club or another player?") % {
        "text": excerpt(", ".join(first.phrase.texts)),
        "second": excerpt(first.phrase.texts[1]),
    }
    choices = {"first_name": _("A first name"), "club": _("A club"), "player": _("Another player")}
    return reading.ask("comma", first.line, question, choices, default)


def _records(player: _TypedPlayer, commas: str, reading: ReadingState) -> list[RawPlayer]:
    phrase = player.phrase
    names, clubs = _names_and_clubs(phrase, commas)
    extras = [*phrase.ratings[1:], *filter(str.isdigit, clubs), *(clubs[1:] if commas else [])]
    if extras:
        message = _(
            "“%(text)s” is more than a name, a rating and a club. Put each player on a line of "
            "their own, or add a first line that names the columns."
        )
        reading.add_problem(player.line, message % {"text": excerpt(extras[0])})
    records = []
    for titled in names:
        title, name = split_title(titled)
        fields = {Role.NAME: name, Role.TITLE: title, Role.TEAM: player.team}
        key = reading.player_key(player.line, titled, struck=False) if names[1:] else player.key
        records.append(RawPlayer(player.line, fields, key))
    rating = phrase.ratings[0] if phrase.ratings else ""
    too_small = bool(re.search(r"[1-9]", rating)) and not looks_like_rating(rating)
    records[-1].rating_is_doubtful = too_small or phrase.rating_is_doubtful
    records[-1].fields |= {Role.RATING: rating, Role.CLUB: "".join(clubs[:1]), **phrase.details}
    return [record for record in records if record.key]


def _names_and_clubs(phrase: PlayerPhrase, commas: str) -> tuple[list[str], list[str]]:
    texts = phrase.texts or [""]
    if _comma_is_ambiguous(phrase):
        if commas == "player":
            return texts, []
        joined = commas != "club"
    else:
        joined = len(texts) > 1 and phrase.commas and not remarks.looks_like_club(texts[1])
    if joined:
        return [", ".join(texts[:2])], texts[2:] + phrase.after
    return texts[:1], texts[1:] + phrase.after
