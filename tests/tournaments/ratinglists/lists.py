"""Invented rating lists in FIDE's layouts, and a stand-in for FIDE's server on loopback."""

import io
import threading
import time
import zipfile
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from tournaments.ratinglists import job, store
from tournaments.ratinglists.loading import load, only_load

_START = f"{'ID Number':15}{'Name':61}Fed Sex Tit  WTit OTit           "
_RATINGS = "SRtng SGm SK RRtng RGm Rk BRtng BGm BK B-day Flag"
HEADERS = {
    "combined": f"{_START}FOA {_RATINGS}",
    "legacy": f"{_START}{_RATINGS}",
    "one kind": f"{_START}FOA OCT26 Gms K  B-day Flag",
}


class Line(NamedTuple):
    number: int
    name: str
    federation: str = "ESP"
    sex: str = "M"
    standard: object = ""
    rapid: object = ""
    blitz: object = ""
    year: object = 0
    title: str = ""
    womans_title: str = ""
    other_titles: str = ""
    online_title: str = ""
    flags: str = ""
    k: tuple = (20, 20, 20)

    def text(self, layout="combined"):
        ratings = [self.standard, self.rapid, self.blitz][: 1 if layout == "one kind" else 3]
        return (
            f"{self.number:<15}{self.name:61}{self.federation:4}{self.sex:4}{self.title:5}"
            f"{self.womans_title:5}{self.other_titles:15}"
            + ("" if layout == "legacy" else f"{self.online_title:4}")
            + "".join(
                f"{r:<6}{'9' if r else '':4}{k if r else '':<3}"
                for r, k in zip(ratings, self.k, strict=False)
            )
            + f"{self.year:<6}{self.flags:4}"
        )


PLAYERS = (
    Line(2200001, "Nunez, Jose", "ESP", "M", 2310, 2280, 2195, 1990, "FM"),
    Line(2200002, "Ruiz, Ana", "ESP", "F", 2105, 0, 2050, 2001, "", "WFM", flags="wi"),
    Line(400003, "Wren, David", "ENG", "M", 1850, year=1961),
    Line(3200004, "Wren, David", "AUS", "M", 1502, 1540, year=2012),
    Line(4600005, "Mueller, Lena Marie", "GER", "F", 1710, year=1999, online_title="AFM"),
    Line(5000006, "Arjun", "IND", "M", 0, 0, 0),
    Line(2500007, "O'Dea, Finn", "IRL", "M", 1999, 1, 2, 1975, other_titles="FA,FI,FST,IA,IO,"),
)


def fide_text(lines=PLAYERS, layout="combined"):
    rows = [HEADERS[layout], *(line.text(layout) for line in lines), ""]
    return "\r\n".join(rows).encode()


def zipped(data, name="players_list_foa.txt"):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, data)
    return file.getvalue()


def load_list(data, name="players_list.zip", on_progress=lambda done: None, **answers):
    with only_load(store.folder()):
        return load(io.BytesIO(data), name, store.folder(), answers, on_progress)


def found(text):
    return [player for each in store.loaded_lists() for player in each.search(text, 50)]


def wait_for_the_job():
    while job.latest().is_running:
        time.sleep(0.02)
    return job.latest()


@contextmanager
def stand_in(body=b"", *, status=200, sent=None, stall=None, sized=True):
    """Yields its address. It sends the first `sent` bytes, and the rest once `stall` is set."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(status)
            if sized:
                self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body[:sent])
            if stall and stall.wait(60):
                with suppress(OSError):
                    self.wfile.write(body[sent:])

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/players_list.zip"
        finally:
            if stall:
                stall.set()
            server.shutdown()


@contextmanager
def own_lists(settings, folder):
    """The lists that a test loads are seen by no other."""
    settings.DATA_DIR = folder
    try:
        yield
    finally:
        if job.latest():
            job.latest().cancel()
            wait_for_the_job()
            job.forget()
