"""Choosing the tie-breaks."""

from django.urls import URLPattern

urlpatterns: list[URLPattern] = []
