import random

from tournaments.playerlist import MAX_NAME_LENGTH, Answers, Role, read_players

PIECES = [
    *("Ana", "Ruiz", "Ben Cole", "王伟", "é", "GM", "Leeds CC", "Team", "Name", "Rating", "DOB"),
    *("Club", "First name", "Sex", "Total", "1650", "1,650", "0", "7", "2012", "²", "٣", "1e3"),
    *(
        "03/04/2012",
        "99999",
        "9" * 30,
        "1 May 12",
        "a@example.org",
        "unrated",
        "1.",
        "- ",
        "=",
        "'",
    ),
    *'",,,;;\t\t|::()[]*#  \n\n\n\n\r\0\ud800\u200d\ufeff',
    *(
        "Team,Board 1,Board 2\n",
        "sep=",
        "=== sheet: A ===\n",
        "=== encoding: b ===\n",
        "[18:04] Al: ",
        "Name,Rating\n",
    ),
]


def random_text(rng):
    if rng.random() < 0.5:
        return "".join(rng.choices(PIECES, k=rng.randrange(30)))
    separator, width = rng.choice(",;\t"), rng.randint(1, 5)
    return "\n".join(separator.join(rng.choices(PIECES, k=width)) for _ in range(rng.randint(1, 5)))


def random_source(rng):
    text = random_text(rng)
    if rng.random() < 0.8:
        return text
    data = text.encode(rng.choice(["utf-8", "utf-16", "utf-16-le", "cp1252"]), "ignore")
    return data + rng.randbytes(rng.randrange(3))


def check(seed):
    rng = random.Random(seed)
    values = {f"column-{rng.randint(1, 6)}": rng.choice([*Role, "?"]), "sheet": rng.choice("129")}
    values |= {"comma": rng.choice(["club", "player", ""]), "line-1": rng.choice(["player", ""])}
    result = read_players(random_source(rng), teams=rng.random() < 0.3, answers=Answers(values))
    open_questions = {question.key for question in result.questions if not question.answer}
    assert open_questions == {problem.question for problem in result.problems} - {""}, seed
    for problem in result.problems:
        assert problem.message.encode().count(b"\n") == 0, seed
    for entry in result.entries if not result.problems else ():
        assert 0 < len(entry.name) <= MAX_NAME_LENGTH, seed
        assert entry.name == entry.name.strip(), seed
        assert entry.rating is None or 0 < entry.rating <= 3500, seed


def test_any_input_gives_sound_players_or_problems_and_never_raises():
    for seed in range(500):
        check(seed)
