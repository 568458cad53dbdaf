"""The announcement and the round timer."""

from django.urls import URLPattern

urlpatterns: list[URLPattern] = []
