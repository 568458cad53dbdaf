"""What a desk asks for until the first phone has got through."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.cache import never_cache

from tournaments.web.access import anyone
from tournaments.web.first_phone import first_phone


@anyone
@never_cache
def phones(request: HttpRequest) -> HttpResponse:
    phone = first_phone(request)
    if phone and phone.has_arrived:
        return render(request, "parts/first_phone.html")
    return HttpResponse(status=204)


urlpatterns = [path("phones/", phones, name="phones")]
