"""The organiser's prize pages, for a tournament or for anything else that has a prize list."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from tournaments.actions.setup import prizes as actions
from tournaments.actions.write import RefusedError
from tournaments.display.prize_giving import PrizeGiving
from tournaments.display.prize_giving.certificates import certificates
from tournaments.display.prize_giving.outcome import Category
from tournaments.display.prize_giving.paper import Paper
from tournaments.forms.desk import ticked
from tournaments.forms.prizes import PrizeForm, PrizeRulesForm


@dataclass(frozen=True)
class PrizeDesk:
    giving: PrizeGiving
    opening: actions.Opening
    home: str  # the address of the list, which the other pages are under
    frame: str  # the template that the pages extend
    render: Callable[..., HttpResponse]
    no_clubs: str = ""  # why there can be no prize for clubs

    def page(self, name: str, status: int = 200, **context: Any) -> HttpResponse:
        shared = {"giving": self.giving, "home": self.home, "frame": self.frame}
        return self.render(f"prizes/{name}.html", status, **shared, **context)

    def category(self, pk: int) -> Category:
        if category := self.giving.category(pk):
            return category
        raise Http404


def edit(
    request: HttpRequest, desk: PrizeDesk, pk: int | None = None, clash: str = ""
) -> HttpResponse:
    """`clash` is a reason not to save what was posted."""
    posted = request.POST if request.method == "POST" else None
    # If another desk has removed it, what was typed is not lost: it is added again.
    category = desk.giving.category(pk or 0) if posted or not pk else desk.category(pk)
    prize = category.prize if category else None
    form = PrizeForm(posted, prize, desk.giving.rules, desk.no_clubs)
    if clash:
        form.add_error(None, clash)
    if form.is_valid():
        try:
            if category:
                actions.change_prize(desk.opening, category.prize.pk, form.terms, form.currency)
            else:
                actions.add_prize(desk.opening, form.terms, form.currency)
        except RefusedError as refusal:
            form.add_error(None, str(refusal))
        else:
            return redirect(desk.home + ("new/" if "another" in request.POST else ""))
    return desk.page("edit", 422 if form.errors else 200, form=form, category=category)


def add_podium(desk: PrizeDesk, language: str) -> HttpResponse:
    actions.add_podium(desk.opening, language)
    return redirect(desk.home)


def remove(desk: PrizeDesk, pk: int) -> HttpResponse:
    actions.remove_prize(desk.opening, pk)
    return redirect(desk.home)


def move(request: HttpRequest, desk: PrizeDesk, pk: int) -> HttpResponse:
    for other in ticked(request.POST, "above")[:1]:
        actions.move_prize_above(desk.opening, pk, other)
    return redirect(desk.home)


def rules(request: HttpRequest, desk: PrizeDesk, clash: str = "") -> HttpResponse:
    form = PrizeRulesForm(request.POST if request.method == "POST" else None, desk.giving.rules)
    if clash:
        form.add_error(None, clash)
    if form.is_valid():
        try:
            actions.set_prize_rules(desk.opening, form.values())
        except RefusedError as refusal:
            form.add_error(None, str(refusal))
        else:
            return redirect(desk.home)
    return desk.page("rules", 422 if form.errors else 200, form=form)


def overrule(request: HttpRequest, desk: PrizeDesk, pk: int) -> HttpResponse:
    if request.method != "POST":
        return desk.page("overrule", category=desk.category(pk), withheld=actions.WITHHELD)
    item, winner, seen = (request.POST.get(name, "") for name in ("item", "winner", "seen"))
    if not winner and "take_back" not in request.POST:
        raise RefusedError(_("Choose who gets the prize."))
    actions.overrule(desk.opening, pk, item, winner, seen)
    return redirect(desk.home)


def sheet(
    request: HttpRequest, desk: PrizeDesk, kind: str, paper: Paper, **context: Any
) -> HttpResponse:
    if kind == "certificates":
        everyone = request.GET.get("for") == "everyone"
        found = certificates(paper.givings, for_everyone=everyone)
        context |= {"certificates": found, "everyone": everyone}
    return desk.page(kind, paper=paper, **context)
