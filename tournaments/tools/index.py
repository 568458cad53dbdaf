from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from tournaments.tools.pages import tool_page


@tool_page
def page(request: HttpRequest) -> HttpResponse:
    return render(request, "tools/index.html")
