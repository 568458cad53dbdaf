"""The list from which a phone picks its member, and each member's pages."""

from collections.abc import Callable
from functools import wraps

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import path

from clubs.access import public
from clubs.hall import Hall, Person
from clubs.hall.career import Tally
from clubs.hall.people import search
from tournaments.text.localised import name_order

# A longer list would take a phone past its 50 kB, so it is searched on the server instead.
MOST_LISTED = 400
_LONGEST_SEARCH = 100
_TOURNAMENTS_A_PAGE = 10
_ROWS_A_PAGE = 100
_USUAL_OPPONENTS = 5


def _of_member(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For `view(request, hall, person, ...)`. A merged duplicate's pages lead to the member."""

    @wraps(view)
    def found(request: HttpRequest, hall: Hall, member_id: int, **rest: int) -> HttpResponse:
        if (person := hall.person(member_id)) is None:
            raise Http404
        if person.id != member_id:
            return redirect(person.url)
        return view(request, hall, person, **rest)

    return public(found)


@public
def members(request: HttpRequest, hall: Hall) -> HttpResponse:
    typed = request.GET.get("find", "")[:_LONGEST_SEARCH].strip()
    people = sorted(hall.people.values(), key=lambda each: name_order(each.name, each.search))
    active = [person for person in people if not person.is_retired]
    found = search(people, typed) if typed else active
    context = {
        "hall": hall,
        "count": len(active),
        "typed": typed,
        "is_whole": not typed and len(found) <= MOST_LISTED,
        "found": found if len(found) <= MOST_LISTED else [],
        "too_many": len(found) > MOST_LISTED,
    }
    return render(request, "clubs/public/members.html", context)


@public
def roster(request: HttpRequest, hall: Hall) -> HttpResponse:
    found = hall.roster(request.GET.get("in", ""), with_names="names" in request.GET)
    return JsonResponse(found, json_dumps_params={"separators": (",", ":")})


@_of_member
def member(request: HttpRequest, hall: Hall, person: Person) -> HttpResponse:
    career = hall.career(person)
    context = {
        "hall": hall,
        "person": person,
        "career": career,
        "page": Paginator(career.appearances, _TOURNAMENTS_A_PAGE).get_page(
            request.GET.get("page")
        ),
        "opponents": career.opponents[:_USUAL_OPPONENTS],
        "may_send_absence": person.id in hall.may_send_absence,
    }
    return render(request, "clubs/public/member.html", context)


@_of_member
def opponents(request: HttpRequest, hall: Hall, person: Person) -> HttpResponse:
    page = Paginator(hall.career(person).opponents, MOST_LISTED).get_page(request.GET.get("page"))
    context = {"hall": hall, "person": person, "page": page}
    return render(request, "clubs/public/opponents.html", context)


@_of_member
def against(request: HttpRequest, hall: Hall, person: Person, opponent_id: int) -> HttpResponse:
    if (other := hall.person(opponent_id)) is None:
        raise Http404
    games = hall.career(person).against(other)
    context = {
        "hall": hall,
        "person": person,
        "other": other,
        "tally": Tally.of(games),
        "page": Paginator(games, _ROWS_A_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "clubs/public/against.html", context)


@_of_member
def not_coming(request: HttpRequest, hall: Hall, person: Person) -> HttpResponse:
    """Leads to a tournament's own form, and asks which only if there are several."""
    forms = hall.absence_forms(person)
    if len(forms) == 1:
        return redirect(forms[0][1])
    context = {"hall": hall, "person": person, "forms": forms}
    return render(request, "clubs/public/not_coming.html", context)


_MEMBER = "members/<int:member_id>/"

urlpatterns = [
    path("members/", members, name="member-list"),
    path("roster.json", roster, name="roster"),
    path(_MEMBER, member, name="member-page"),
    path(f"{_MEMBER}opponents/", opponents, name="member-opponents"),
    path(f"{_MEMBER}opponents/<int:opponent_id>/", against, name="member-against"),
    path(f"{_MEMBER}not-coming/", not_coming, name="member-not-coming"),
]
