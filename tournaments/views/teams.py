"""Rosters and line-ups."""

from django.urls import URLPattern

urlpatterns: list[URLPattern] = []
