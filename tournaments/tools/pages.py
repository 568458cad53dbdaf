"""What the generators' pages have in common."""

from collections.abc import Callable
from functools import wraps

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from tournaments.tools.draws import Draw
from tournaments.tools.forms import DrawForm
from tournaments.tools.links import LinkError, LinkTooLongError, link_to, pack, unpack
from tournaments.web.access import anyone
from tournaments.web.address import listens_locally_only, phone_origin
from tournaments.web.rate_limits import Limit, limited

View = Callable[[HttpRequest], HttpResponse]


def tool_page(view: View) -> View:
    """Wrap a tool's view: no caching, as the address may hold names, and a page for bad links."""

    @anyone
    @never_cache
    @require_http_methods(["GET", "HEAD", "POST"])
    @limited(Limit.GENERATE)
    @wraps(view)
    def page(request: HttpRequest) -> HttpResponse:
        try:
            response = view(request)
        except LinkError as error:
            response = render(request, "tools/bad_link.html", {"problem": error}, status=400)
        if request.GET:
            response["X-Robots-Tag"] = "noindex"
        return response

    return page


def generator(
    form_class: type[DrawForm],
    show: Callable[[HttpRequest, Draw], HttpResponse],
    start: Callable[[Draw], str] = link_to,
) -> View:
    """A page that asks for names, sends the visitor to the link from `start`, and then `show`s it.

    A POST only computes another link and changes nothing, so it needs no CSRF token or cookie.
    """
    tool = form_class.default_system.tool

    def view(request: HttpRequest) -> HttpResponse:
        draw = unpack(request.GET["s"]) if "s" in request.GET else None
        if draw and draw.system.tool != tool:
            return redirect(link_to(draw))
        if draw and "edit" not in request.GET:
            return show(request, draw)
        data = request.POST if request.method == "POST" else None
        form = form_class(data, initial=DrawForm.initial_for(draw) if draw else None)
        if form.is_valid():
            try:
                return redirect(start(form.draw()))
            except LinkTooLongError as error:
                form.add_error("players", str(error))
        context = {"form": form, "draw": draw, "link": link_to(draw) if draw else ""}
        return render(request, f"tools/{tool.replace('-', '_')}_form.html", context)

    return csrf_exempt(tool_page(view))


def render_draw(request: HttpRequest, draw: Draw, template: str, **context: object) -> HttpResponse:
    link = link_to(draw)
    origin = None if listens_locally_only() else phone_origin(request)
    address = origin + link if origin else request.build_absolute_uri(link)
    shared = {"draw": draw, "state": pack(draw), "link": link, "address": address}
    return render(request, template, shared | context)
