"""Finding every page and form, by going where an organiser can go."""

from collections import deque
from contextlib import contextmanager
from dataclasses import dataclass, field
from unittest.mock import patch
from urllib.parse import parse_qsl, urlsplit

from django.db import connection
from django.http import QueryDict
from django.template import Template

from tests.night import Night
from tests.tournaments.everywhere.pages import Page, Submission
from tests.tournaments.everywhere.routes import addresses_in, route_of
from tests.tournaments.everywhere.scenes import undone


@dataclass
class Visit:
    """A request that the organiser of a scene made, and what came of it."""

    scene: str
    night: Night
    submission: Submission
    response: object
    page: Page | None
    writes: list[str]
    asked: set[str] = field(repr=False)  # the fields that the view looked for, sent or not
    late_queries: list[str]  # those made while a template was being rendered

    @property
    def route(self):
        return route_of(self.submission.path)

    def __str__(self):
        return f"{self.scene}: {self.submission}"[:600]


def crawl(nights):
    """Each shape of request is made once a scene, until a scene has shown it to work."""
    visits, working = [], set()
    for scene, night in nights.items():
        queue = deque(Submission("GET", address) for _, address in addresses_in(night))
        tried = set()
        while queue:
            submission = queue.popleft()
            if (shape := _shape(submission)) in tried or shape in working:
                continue
            tried.add(shape)
            visit = _visit(scene, night, submission)
            if submission.controls and submission.method == "POST" and not visit.writes:
                edited = (_visit(scene, night, each) for each in submission.edits())
                visit = next((each for each in edited if each.writes), visit)
            visits.append(visit)
            is_page = submission.method == "GET" and visit.response.status_code == 200
            # The desk's pages may hold other forms in another scene.
            if visit.writes or (
                is_page and (submission.fields or "/manage/" not in submission.path)
            ):
                working.add(shape)
            queue.extend(each for each in _ways_on(visit) if _stays(each.path, night))
    return visits


def _shape(submission):
    rounds = submission.path.partition("/rounds/")[2].partition("/")[0]
    return submission.shape, rounds


def _visit(scene, night, submission):
    with undone() as writes, _fields_asked_for() as asked, queries_in_templates() as late:
        response = submission.send(night.client)
    is_html = response.content and response["Content-Type"].startswith("text/html")
    is_page = is_html and "Content-Disposition" not in response  # and no file to be saved
    page = Page(submission.address, response.text) if is_page else None
    return Visit(scene, night, submission, response, page, writes, asked, late)


def _ways_on(visit):
    links = list(visit.page.links) if visit.page else []
    if visit.response.status_code == 302 and not visit.writes:
        links.append(visit.response.url)
    for url in map(urlsplit, links):
        if not url.scheme:
            yield Submission("GET", url.path, tuple(parse_qsl(url.query, keep_blank_values=True)))
    yield from visit.page.submissions() if visit.page else ()


def _stays(path, night):
    return path.startswith(night.url) or not path.startswith(
        ("/t/", "/e/", "/c/", "/key/", "/static/")
    )


@contextmanager
def queries_in_templates():
    queries, render = [], Template.render

    def watch(execute, sql, *rest):
        queries.append(sql)
        return execute(sql, *rest)

    def watched(template, context):
        with connection.execute_wrapper(watch):
            return render(template, context)

    with patch.object(Template, "render", watched):
        yield queries


@contextmanager
def _fields_asked_for():
    asked = set()

    def spy(name):
        real = getattr(QueryDict, name)

        def method(query, key, *rest, **options):
            asked.add(key)
            return real(query, key, *rest, **options)

        return patch.object(QueryDict, name, method)

    with spy("__getitem__"), spy("__contains__"), spy("getlist"):
        yield asked
