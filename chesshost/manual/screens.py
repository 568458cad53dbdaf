"""Which part of the manual explains each of the organiser's screens."""

import re

# A tournament's format may have a page that explains its rounds better.
ROUNDS = "quick-start.md#results"

# By route, without its parameters. An entry also serves the routes under it, but a desk's own
# serves only that page, so that a new screen needs an entry. Actions are here too, since a
# refusal or a question is a page.
SCREENS = {
    "": "README.md",
    "yours": "quick-start.md#your-link",
    "import": "sharing.md#a-saved-copy",
    "key/rating-lists": "rating-lists.md#loading",
    "tools": "tools.md",
    "tools/swiss": "tools.md#swiss-calculator",
    "tools/bracket": "tools.md#bracket-generator",
    "tools/rounds": "tools.md#rounds-calculator",
    "tools/clock": "tools.md#chess-clock",
    # A tournament
    "t/manage": ROUNDS,
    "t/manage/rounds": ROUNDS,
    "t/manage/rounds/hand": "attendance.md#changes-by-hand",
    "t/manage/rounds/swap": "attendance.md#changes-by-hand",
    "t/manage/rounds/out-of-date": "attendance.md#changes-by-hand",
    "t/manage/rounds/no-shows": "attendance.md#no-shows",
    "t/manage/rounds/turned-up": "attendance.md#no-shows",
    "t/manage/rounds/why": "attendance.md#why-this-pairing",
    "t/manage/rounds/stuck": "formats.md",
    "t/manage/rounds/friendlies": "formats.md#round-robin",
    "t/manage/pairing": "limits.md#a-slow-pairing",
    "t/manage/result": "mistakes-and-helpers.md#correcting-a-result",
    "t/manage/matches": "formats.md#knockout",
    "t/manage/matches/line-ups": "formats.md#teams",
    "t/manage/arena": "arena.md#at-the-desk",
    "t/manage/playoff": "formats.md#groups-and-a-playoff",
    "t/manage/add-cycle": "formats.md#round-robin",
    "t/manage/add-round": "quick-start.md#finishing",
    "t/manage/finish": "quick-start.md#finishing",
    "t/manage/reopen": "quick-start.md#finishing",
    "t/manage/announce": "the-hall.md#announcement-and-timer",
    "t/manage/timer": "the-hall.md#announcement-and-timer",
    "t/manage/players": "attendance.md#the-table-of-players",
    "t/manage/players/import": "player-lists.md#importing-an-updated-list",
    "t/manage/entrants": "quick-start.md#players",
    "t/manage/teams": "formats.md#teams",
    "t/manage/roster": "formats.md#teams",
    "t/manage/ratings": "rating-lists.md#refresh-ratings",
    "t/manage/roll-call": "attendance.md#roll-call",
    "t/manage/sign-ups": "attendance.md#self-sign-up",
    "t/manage/sign-ups/form": "entries.md#the-sign-up-form",
    "t/manage/byes": "attendance.md#requested-byes",
    "t/manage/not-coming": "keizer.md#absences",
    "t/manage/keep-apart": "attendance.md#keeping-apart",
    "t/manage/standings": "tiebreaks.md",
    "t/manage/more": "quick-start.md#more",
    "t/manage/website": "sharing.md#live-on-your-website",
    "t/manage/rating-report": "rated-open.md#the-rating-report",
    "t/manage/prizes": "prizes.md",
    "t/manage/prizes/rules": "prizes.md#cash",
    "t/manage/prizes/overrule": "prizes.md#overruling",
    "t/manage/settings": "quick-start.md#the-form",
    "t/manage/tiebreaks": "tiebreaks.md#choosing",
    "t/manage/timetable": "entries.md#the-timetable",
    "t/manage/entries": "entries.md#fees",
    "t/manage/boards": "attendance.md#board-numbers",
    "t/manage/public-names": "the-hall.md#junior-events",
    "t/manage/reports": "mistakes-and-helpers.md#players-reports",
    "t/manage/replace-link": "quick-start.md#your-link",
    "t/manage/next-week": "mistakes-and-helpers.md#next-week",
    "t/manage/club": "clubs.md#making-a-club",
    # An event
    "e/new": "events.md#making-one",
    **{
        f"e/manage{page}": "events.md#running-it"
        for page in ("", "/pair", "/publish", "/finish", "/results", "/result", "/roll-call")
    },
    "e/manage/pairing": "limits.md#a-slow-pairing",
    "e/manage/announce": "the-hall.md#announcement-and-timer",
    "e/manage/timer": "the-hall.md#announcement-and-timer",
    "e/manage/players": "events.md#moving-a-player",
    "e/manage/sections": "events.md#changing-the-sections",
    "e/manage/settings": "events.md#changing-the-sections",
    "e/manage/more": "events.md",
    "e/manage/prizes": "prizes.md#in-an-event",
    "e/manage/timetable": "events.md#timetable-fees-and-sign-up",
    "e/manage/entries": "events.md#timetable-fees-and-sign-up",
    "e/manage/sign-ups": "events.md#timetable-fees-and-sign-up",
    "e/manage/notes": "events.md#following-it",
    "e/manage/next-time": "events.md#keeping-it",
    "e/manage/link": "quick-start.md#your-link",
    "e/manage/club": "clubs.md#making-a-club",
    # A club
    "c/new": "clubs.md#making-a-club",
    "c/manage": "clubs.md#a-club-night",
    "c/manage/not-coming": "keizer.md#absences",
    "c/manage/members": "clubs.md#members",
    "c/manage/people": "clubs.md#members",
    "c/manage/seasons": "clubs.md#seasons",
    "c/manage/more": "clubs.md",
    "c/manage/page": "clubs.md#logo-text-and-dates",
    "c/manage/poster": "clubs.md#the-poster-on-a-laptop",
    "c/manage/settings": "clubs.md#a-club-night",
    "c/manage/ratings": "ratings.md#club-ratings",
    "c/manage/tournaments": "clubs.md#bringing-in-earlier-tournaments",
    "c/manage/link": "quick-start.md#your-link",
    # Every desk
    **{
        f"{desk}/manage/language": "languages.md#the-projector-paper-and-downloads"
        for desk in "tec"
    },
    **{
        f"{desk}/manage/{page}": f"mistakes-and-helpers.md#{section}"
        for desk in "tec"
        for section, pages in {
            "helpers": ("helpers",),
            "history-and-undo": ("history", "undo"),
            "deleting": ("delete", "deleted", "restore", "erase"),
        }.items()
        for page in pages
    },
}


def explaining(route: str) -> str | None:
    """For a route such as `t/<slug:slug>/manage/byes/`, a link as the manual writes it."""
    key = re.sub(r"<[^>]*>/", "", route).rstrip("/")
    while key not in SCREENS:
        key = key.rpartition("/")[0]
        if not key or key.endswith("/manage"):
            return None
    return SCREENS[key]
