"""Requests that no page would send, made from those that the pages do."""

import io
import re
import zipfile
from dataclasses import replace

from tests.tournaments.everywhere.pages import Submission
from tests.tournaments.everywhere.scenes import undone

NUMBERS = (
    *("0", "-1", "2", "101", "32768", str(2**31), str(2**63), "9" * 400, "9" * 5000),
    *("1.5", "1e999", "NaN", "²", "٣", "1/0"),
)
TEXTS = (
    *("", " ", "\0", "Ana\0Ruiz", "a\r\nb: c", "\ud800", "\u202e\u200b", "İß🂡", "x" * 3000),
    *("<script>\"'", "%(name)s {0} %s", "../..//", "http://[", "[]", '{"a": [1]}', "on"),
    *("0000-00-00", "0001-01-01", "9999-12-31", "1,2,,-3", "1:1-1"),
)
VALUES = NUMBERS + TEXTS
SHARPEST = ("Ana\0Ruiz", str(2**63), "²", "x" * 3000)


def _zipped(name, content):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(zipfile.ZipInfo(name), content)
    return buffer.getvalue()


FILES = (
    *(b"", b"\0" * 99, b"\xff\xfe\0", b"\xef\xbb\xbf", bytes(range(256)), b"PK\x03\x04"),
    *(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + b"\0" * 600, _zipped("xl/workbook.xml", "<a")),
    *(b"[" * 50_000, b'{"format": NaN}', b"001" + b"9" * 200, b"012 \0\n001    1 m    A\0B"),
    *(b"name,rating\nAna\0Ruiz,1e999\n", b'"' + b"x" * 200_000, b"Ana Ruiz 1650\nMei Lin"),
)


def targets(visits):
    """One visit of each shape: if there is one, a visit that changed something."""
    best = sorted(visits, key=lambda visit: (bool(visit.writes), visit.response.status_code == 200))
    return list({visit.submission.shape: visit for visit in best}.values())


def field_names(visit):
    """Those sent, shown or looked for. One stands for all that differ only by an id."""
    own = visit.submission
    names = {name for name, _ in own.fields} | {c["name"] for c in own.controls} | visit.asked
    names.discard("csrfmiddlewaretoken")
    return sorted({re.sub(r"\d+", "#", name): name for name in sorted(names)}.values())


def one_field_wrong(visits, values=VALUES):
    """Every odd value in every field and every number of a path, and every odd file."""
    done = set()
    for visit in targets(visits):
        own = visit.submission
        for name in field_names(visit):
            if (key := (own.method, visit.route, name, bool(visit.writes))) not in done:
                done.add(key)
                yield from ((visit, each) for each in _wrong_field(own, name, values))
        if (key := (own.method, visit.route)) not in done:
            done.add(key)
            yield from ((visit, replace(own, path=path)) for path in _wrong_paths(own.path))


def nul_in_each_field(visits):
    """PostgreSQL refuses it even in a search, so no sample may leave a field out."""
    return [
        (visit, visit.submission.setting(name, SHARPEST[0]))
        for visit in targets(visits)
        for name in field_names(visit)
    ]


def _wrong_field(own, name, values):
    yield own.setting(name)
    yield own.setting(name, "1", "1", "x")
    yield from (own.setting(name, value) for value in values)
    if own.method == "POST":
        takes_files = any(c["name"] == name and c.get("type") == "file" for c in own.controls)
        yield from (own.setting(name, file) for file in (FILES if takes_files else FILES[-1:]))
    if re.search(r"\d", name):
        value = dict(own.fields).get(name, "1")
        yield from (own.setting(re.sub(r"\d+", number, name), value) for number in NUMBERS)


def _wrong_paths(path):
    for number in re.finditer(r"(?<=/)\d{1,9}(?=[/.])", path):
        for wrong in filter(str.isdecimal, NUMBERS):
            yield path[: number.start()] + wrong + path[number.end() :]


def any_shape(visit, lots):
    """A few fields changed at once: to odd values, the page's other choices, or damaged files."""
    own = visit.submission
    names = field_names(visit)
    for name in lots.sample(names, min(len(names), lots.choice([1, 1, 2, 3, 6]))):
        own = own.setting(
            name, *(_any_value(own, name, lots) for _ in range(lots.choice([0, *[1] * 6, 2])))
        )
    if lots.random() < 0.15:
        own = replace(own, path=lots.choice([own.path, *_wrong_paths(own.path)]))
    return replace(own, htmx=lots.random() < 0.2)


def _any_value(own, name, lots):
    controls = [control for control in own.controls if control["name"] == name]
    if any(control.get("type") == "file" for control in controls):
        file = lots.choice([dict(own.fields).get(name), lots.choice(FILES)]) or b""
        return _spliced(file, lots.randbytes(lots.randrange(4)), lots)
    offered = [
        value
        for control in controls
        for value in (*control.get("options", ()), *map(control.get, ("value", "min", "max")))
        if value is not None
    ]
    sent = [value for _, value in own.fields if isinstance(value, str)]
    pool = lots.choice([VALUES, VALUES, offered, offered, offered, sent]) or VALUES
    value = lots.choice(pool)
    return value if lots.random() < 0.85 else _spliced(value, lots.choice(VALUES), lots)


def _spliced(whole, part, lots):
    at = lots.randint(0, len(whole))
    return whole[:at] + part + whole[at + lots.randrange(3) :]


def crashes(tries):
    """Those that end in an error. What is accepted must leave the main pages working, too."""
    found = {}
    for visit, submission in tries:
        client, url = visit.night.client, visit.night.url
        try:
            with undone() as writes:
                response = submission.send(client)
                assert response.status_code < 500, response.status_code
                pages = [response.get("Location", url), f"{url}manage/", f"{url}standings/"]
                for page in pages if writes else ():
                    assert Submission("GET", page).send(client).status_code < 500
        except Exception as error:
            sent = [
                (n, v[:60]) for n, v in submission.fields if (n, v) not in visit.submission.fields
            ]
            cause = submission.method, visit.route.template, repr(error)[:60]
            found.setdefault(
                cause, f"{visit.scene}: {submission.path[:99]} {sent!a}: {error!a:.200}"
            )
    return list(found.values())
