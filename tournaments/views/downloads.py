"""Standings, pairings and games as files that anyone may take."""

from django.urls import URLPattern

urlpatterns: list[URLPattern] = []
