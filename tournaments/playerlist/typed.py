"""Players from lines as they are typed, or copied from a chat."""

import re
from collections import Counter
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from tournaments.playerlist import remarks
from tournaments.playerlist.guesses import guesses
from tournaments.playerlist.lines import TypedLine, split_title
from tournaments.playerlist.notes import phrase_without_notes
from tournaments.playerlist.phrases import PlayerPhrase, parse_phrase, split_players
from tournaments.playerlist.ratings import is_valid_rating, look_like_years, looks_like_rating
from tournaments.playerlist.reading import RawPlayer, ReadingState, check_size, excerpt
from tournaments.playerlist.results import Role
from tournaments.playerlist.rosters import fill_teams, has_team_names, players_by_team
from tournaments.text.names import fold, surname_words


@dataclass
class _TypedPlayer:
    line: int
    phrase: PlayerPhrase
    team: str


def typed_records(lines: list[TypedLine], reading: ReadingState) -> list[RawPlayer]:
    by_club = reading.teams and not has_team_names(lines)
    if reading.teams and not by_club:
        listed = players_by_team(lines, reading)
    else:
        listed = [(line, "") for line in _without_remarks(lines, reading)]
    players: list[_TypedPlayer] = []
    for line, team in listed:
        texts = _split_line(line.text, alone=len(listed) == 1)
        check_size(len(players) + len(texts))
        phrases = (phrase_without_notes(line.number, text, reading) for text in texts)
        players += [_TypedPlayer(line.number, phrase, team) for phrase in phrases]
    _keep_numbered_names(players)
    _check_stray_ratings(players, reading)
    _ask_rating_or_year(players, reading)
    commas = _comma_meaning(players, reading)
    records = [record for player in players for record in _records(player, commas, reading)]
    reading.guesses += guesses(records)
    return fill_teams(records, reading) if by_club else records


def _without_remarks(lines: list[TypedLine], reading: ReadingState) -> list[TypedLine]:
    colons = any(re.search(r": ?\d", line.text) for line in lines)  # as in "Ana: 1650"
    players: list[TypedLine] = []
    for at, line in enumerate(lines):
        label, colon, names = line.text.partition(": ")
        if colon and remarks.is_heading(label) and len(split_players(names, names_only=True)) > 2:
            reading.skip(line.number, label + ":")
            line = replace(line, text=names)
        listed = line.marker in {"number", "bullet"}
        heading = not listed and line.text.endswith(":") and not colons
        title = not listed and (not players or line.after_blank) and remarks.is_heading(line.text)
        ambiguous = not (players or listed) and _differs_like_a_heading(lines[at : at + 4])
        if heading or title or (not listed and remarks.is_remark(line.text)):
            skipped = remarks.confirm_heading(line.number, line.text, reading)
        else:
            skipped = ambiguous and remarks.ask_if_heading(line.number, line.text, reading)
        if skipped:
            reading.skip(line.number, line.text)
        else:
            players.append(replace(line, text=line.text.rstrip(":")))
    return players


def _differs_like_a_heading(lines: list[TypedLine]) -> bool:
    """Whether the first of these lines differs from the next as a title would."""
    first, *rest = lines
    if len(rest) < 2:
        return False
    if all(line.marker in {"number", "bullet"} for line in rest):
        return not parse_phrase(first.text).ratings or remarks.may_be_heading(
            first.text, set_apart=True
        )
    set_apart = rest[0].after_blank and not any(line.after_blank for line in rest[1:])
    return remarks.may_be_heading(first.text, set_apart=set_apart)


def _split_line(text: str, *, alone: bool) -> list[str]:
    if alone and re.search(r" 2[.)] ", text):  # a numbered list that lost its line ends
        return re.split(r"[,;]? \d{1,3}[.)] ", text)
    if alone:
        names = split_players(text, names_only=True)
        ratings = sum("\t" in name for name in names)
        if len(names) > 2 and ratings != 1 and not remarks.looks_like_club(names[-1]):
            return names
    return split_players(text, names_only=False)


def _keep_numbered_names(players: list[_TypedPlayer]) -> None:
    """In "Bot 1", "Bot 2" ... "Bot 100" the number is part of the name, however large."""
    phrases = [player.phrase for player in players if len(player.phrase.texts) == 1]
    stems = {p.texts[0].rpartition(" ")[0] for p in phrases if re.search(r" \d\d$", p.texts[0])}
    for phrase in phrases:
        if phrase.ratings and phrase.texts[0] in stems:
            phrase.texts[0] += " " + phrase.ratings.pop(0)


def _check_stray_ratings(players: list[_TypedPlayer], reading: ReadingState) -> None:
    """Report text that is not a rating but stands where the other lines have one."""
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
            reading.bad_rating(player.line, number[2])
        elif brackets and (word := re.search(r"\(([a-z\d]+)\)$", last)):
            reading.bad_rating(player.line, word[1])
        elif len(rated) * 2 >= len(players) and _ends_in_a_note(name):
            reading.bad_rating(player.line, name.split()[-1])
        elif len(phrase.texts) > 1 and last.islower() and not name.islower():
            reading.bad_rating(player.line, phrase.texts.pop())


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
        default = "club" if repeats or clubs else ""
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
        records.append(
            RawPlayer(player.line, {Role.NAME: name, Role.TITLE: title, Role.TEAM: player.team})
        )
    rating = phrase.ratings[0] if phrase.ratings else ""
    if re.search(r"\d", rating) and is_valid_rating(rating) and not looks_like_rating(rating):
        reading.bad_rating(player.line, rating)  # too small: an age, or a typing error
    records[-1].fields |= {Role.RATING: rating, Role.CLUB: "".join(clubs[:1]), **phrase.details}
    return records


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
