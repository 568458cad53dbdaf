"""Who plays whom: changing a pairing by hand, and keeping players apart."""

from django.urls import URLPattern

urlpatterns: list[URLPattern] = []
