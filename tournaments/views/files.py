"""The organiser's exports."""

from django.urls import URLPattern

urlpatterns: list[URLPattern] = []
