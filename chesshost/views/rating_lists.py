"""The page on which whoever runs ChessHost loads its rating lists."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from tournaments.playerlist import Answers
from tournaments.ratinglists import job, store
from tournaments.ratinglists.loading import MAX_BYTES
from tournaments.ratinglists.reading import ListError
from tournaments.web import browsers, lists_link
from tournaments.web.access import anyone

# Under /key/, the only place where a browser can prove that it holds the link for it.
PATH = "/key/rating-lists/"


@anyone
@never_cache
def rating_lists(request: HttpRequest) -> HttpResponse:
    if lists_link.is_secret(secret := request.GET.get("key", "")):
        response = redirect("rating-lists")
        browsers.remember_above(request, response, secret)
        return response
    if not lists_link.is_proven(request):
        return render(request, "ratings/needs_link.html", status=403)
    refusal = ""
    if request.method == "POST":
        try:
            _act(request)
            return redirect("rating-lists")
        except ListError as error:
            refusal = str(error)
    latest = job.latest()
    if "HX-Request" in request.headers:  # the progress bar's poll
        if latest and latest.is_running:
            return render(request, "ratings/progress.html", {"job": latest})
        return HttpResponse(headers={"HX-Refresh": "true"})
    context = {
        "job": latest and latest.for_this_reader(),
        "lists": store.loaded_lists(),
        "refusal": refusal,
        "most_bytes": MAX_BYTES,
        "on_a_laptop": settings.HAS_INSTALLATION_LINK,
    }
    return render(request, "ratings/lists.html", context, status=422 if refusal else 200)


def _act(request: HttpRequest) -> None:
    posted = request.POST
    if "cancel" in posted:
        if latest := job.latest():
            latest.cancel()
    elif "fetch" in posted:
        job.start_download()
    elif "again" in posted:
        job.start_again(Answers.from_form(posted).values)
    elif posted.get("remove") in store.Publisher.values:
        store.remove(store.Publisher(posted["remove"]))
        job.forget()
    elif uploads := request.FILES.getlist("file"):
        job.start_upload(uploads[0].name or "list", uploads[0].chunks())
    else:
        raise ListError(_("Choose a file first."))


urlpatterns = [path(PATH.removeprefix("/"), rating_lists, name="rating-lists")]
