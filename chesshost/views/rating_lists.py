"""The page on which whoever runs a laptop's ChessHost loads its rating lists."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from tournaments.playerlist import Answers
from tournaments.ratinglists import job, store
from tournaments.ratinglists.loading import MAX_BYTES
from tournaments.ratinglists.reading import ListError
from tournaments.web.access import anyone, needs_a_link
from tournaments.web.browsers import proves_installation

# Under /key/, the only place where a browser can prove that it holds the installation's link.
PATH = "/key/rating-lists/"


@anyone
@never_cache
def rating_lists(request: HttpRequest) -> HttpResponse:
    if not proves_installation(request):
        return needs_a_link(request)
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
        "job": latest,
        "lists": store.loaded_lists(),
        "refusal": refusal,
        "most_bytes": MAX_BYTES,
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
