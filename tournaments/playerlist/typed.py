"""Players from lines as they are typed, or copied from a chat."""

import re
from collections import Counter
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from tournaments.playerlist import remarks
from tournaments.playerlist.guesses import guesses
from tournaments.playerlist.lines import Line, split_title
from tournaments.playerlist.notes import phrase_without_notes
from tournaments.playerlist.phrases import Phrase, parse_phrase, split_players
from tournaments.playerlist.ratings import fits_rating, is_rating, look_like_years
from tournaments.playerlist.reading import Reading, Record, check_size, excerpt
from tournaments.playerlist.results import Role
from tournaments.playerlist.rosters import fill_teams, has_team_names, players_by_team
from tournaments.text.names import fold, surname_words


@dataclass
class _Player:
    line: int
    phrase: Phrase
    team: str


def typed_records(lines: list[Line], reading: Reading) -> list[Record]:
    by_club = reading.teams and not has_team_names(lines)
    if reading.teams and not by_club:
        listed = players_by_team(lines, reading)
    else:
        listed = [(line, "") for line in _without_remarks(lines, reading)]
    players: list[_Player] = []
    for line, team in listed:
        texts = _players_on(line.text, alone=len(listed) == 1)
        check_size(len(players) + len(texts))
        phrases = (phrase_without_notes(line.number, text, reading) for text in texts)
        players += [_Player(line.number, phrase, team) for phrase in phrases]
    _keep_numbered_names(players)
    _check_stray_ratings(players, reading)
    _settle_years(players, reading)
    commas = _comma_meaning(players, reading)
    records = [record for player in players for record in _records(player, commas, reading)]
    reading.guesses += guesses(records)
    return fill_teams(records, reading) if by_club else records


def _without_remarks(lines: list[Line], reading: Reading) -> list[Line]:
    colons = any(re.search(r": ?\d", line.text) for line in lines)  # as in "Ana: 1650"
    players: list[Line] = []
    for at, line in enumerate(lines):
        label, colon, names = line.text.partition(": ")
        if colon and remarks.is_title(label) and len(split_players(names, names_only=True)) > 2:
            reading.skip(line.number, label + ":")
            line = replace(line, text=names)
        listed = line.marker in {"number", "bullet"}
        heading = not listed and line.text.endswith(":") and not colons
        title = not listed and (not players or line.gap) and remarks.is_title(line.text)
        doubtful = not (players or listed) and _stands_out(lines[at : at + 4])
        if heading or title or (not listed and remarks.is_remark(line.text)):
            skipped = remarks.left_out(line.number, line.text, reading)
        else:
            skipped = doubtful and remarks.is_title_by_answer(line.number, line.text, reading)
        if skipped:
            reading.skip(line.number, line.text)
        else:
            players.append(replace(line, text=line.text.rstrip(":")))
    return players


def _stands_out(lines: list[Line]) -> bool:
    """Whether the first of these lines differs from the next as a title would."""
    first, *rest = lines
    if len(rest) < 2:
        return False
    if all(line.marker in {"number", "bullet"} for line in rest):
        return not parse_phrase(first.text).ratings or remarks.may_be_title(
            first.text, set_apart=True
        )
    set_apart = rest[0].gap and not any(line.gap for line in rest[1:])
    return remarks.may_be_title(first.text, set_apart=set_apart)


def _players_on(text: str, *, alone: bool) -> list[str]:
    if alone and re.search(r" 2[.)] ", text):  # a numbered list that lost its line ends
        return re.split(r"[,;]? \d{1,3}[.)] ", text)
    if alone:
        names = split_players(text, names_only=True)
        ratings = sum("\t" in name for name in names)
        if len(names) > 2 and ratings != 1 and not remarks.looks_like_club(names[-1]):
            return names
    return split_players(text, names_only=False)


def _keep_numbered_names(players: list[_Player]) -> None:
    """In "Bot 1", "Bot 2" ... "Bot 100" the number is part of the name, however large."""
    phrases = [player.phrase for player in players if len(player.phrase.texts) == 1]
    stems = {p.texts[0].rpartition(" ")[0] for p in phrases if re.search(r" \d\d$", p.texts[0])}
    for phrase in phrases:
        if phrase.ratings and phrase.texts[0] in stems:
            phrase.texts[0] += " " + phrase.ratings.pop(0)


def _check_stray_ratings(players: list[_Player], reading: Reading) -> None:
    """Point out what stands where the other lines have a rating, and is none."""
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


def _settle_years(players: list[_Player], reading: Reading) -> None:
    rated = [player for player in players if player.phrase.ratings]
    if not look_like_years([player.phrase.ratings[0] for player in rated]):
        return
    question = _("is %(number)s a rating or a year of birth?")
    choices = {role.value: role.label for role in (Role.RATING, Role.BIRTH_DATE)}
    asked = question % {"number": rated[0].phrase.ratings[0]}
    if reading.ask("years", rated[0].line, asked, choices) == Role.BIRTH_DATE:
        for player in rated:
            player.phrase.details[Role.BIRTH_DATE] = player.phrase.ratings.pop(0)


def _is_open(phrase: Phrase) -> bool:
    """Whether the line alone leaves it open what follows its first comma."""
    texts = phrase.texts
    if len(texts) < 2 or not phrase.commas or phrase.after:
        return False
    return not any(map(remarks.looks_like_club, texts[1:])) and not _is_suffix(texts[1])


def _is_suffix(text: str) -> bool:
    return fold(text) in {"jr", "sr", "jnr", "snr", "ii", "iii"}


def _has_one_surname(phrase: Phrase) -> bool:
    return len(surname_words(split_title(phrase.texts[0])[1])) == 1


def _comma_meaning(players: list[_Player], reading: Reading) -> str:
    """What follows the comma in lines such as "García López, Ana" and "Ana Ruiz, Leeds"."""
    pairs = [player for player in players if _is_open(player.phrase)]
    seconds = {fold(player.phrase.texts[1]) for player in pairs}
    repeats = len(pairs) >= 3 and len(seconds) * 2 <= len(pairs)
    doubtful = [
        player
        for player in pairs
        if repeats
        or (reading.teams and not player.team)
        or not _has_one_surname(player.phrase)
        or (len(player.phrase.texts) > 2 and not player.phrase.ratings)
    ]
    if not doubtful:
        return "first_name"
    evident = ""
    if len(doubtful) * 2 <= len(pairs) and all(len(p.phrase.texts) == 2 for p in doubtful):
        evident = "first_name"
    elif not any(_has_one_surname(player.phrase) for player in pairs):
        clubs = any(remarks.looks_like_club(t) for p in players for t in p.phrase.texts[1:2])
        evident = "club" if repeats or clubs else ""
    first = doubtful[0]
    question = _("in “%(text)s”, is “%(second)s” a first name, a club or another player?") % {
        "text": excerpt(", ".join(first.phrase.texts)),
        "second": excerpt(first.phrase.texts[1]),
    }
    choices = {"first_name": _("A first name"), "club": _("A club"), "player": _("Another player")}
    return reading.ask("comma", first.line, question, choices, evident)


def _records(player: _Player, commas: str, reading: Reading) -> list[Record]:
    phrase = player.phrase
    names, clubs = _names_and_clubs(phrase, commas)
    extras = [*phrase.ratings[1:], *filter(str.isdigit, clubs), *(clubs[1:] if commas else [])]
    if extras:
        message = _(
            "“%(text)s” is more than a name, a rating and a club. Put each player on a line of "
            "their own, or add a first line that names the columns."
        )
        reading.complain(player.line, message % {"text": excerpt(extras[0])})
    records = []
    for titled in names:
        title, name = split_title(titled)
        records.append(
            Record(player.line, {Role.NAME: name, Role.TITLE: title, Role.TEAM: player.team})
        )
    rating = phrase.ratings[0] if phrase.ratings else ""
    if re.search(r"\d", rating) and fits_rating(rating) and not is_rating(rating):
        reading.bad_rating(player.line, rating)  # too small: an age, or a slip
    records[-1].fields |= {Role.RATING: rating, Role.CLUB: "".join(clubs[:1]), **phrase.details}
    return records


def _names_and_clubs(phrase: Phrase, commas: str) -> tuple[list[str], list[str]]:
    texts = phrase.texts or [""]
    if _is_open(phrase):
        if commas == "player":
            return texts, []
        joined = commas != "club"
    else:
        joined = len(texts) > 1 and phrase.commas and not remarks.looks_like_club(texts[1])
    if joined:
        return [", ".join(texts[:2])], texts[2:] + phrase.after
    return texts[:1], texts[1:] + phrase.after
