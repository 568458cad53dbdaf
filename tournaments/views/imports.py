"""Creating a tournament from a file."""

from django.urls import URLPattern

urlpatterns: list[URLPattern] = []
