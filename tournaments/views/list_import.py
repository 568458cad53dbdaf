"""Adding and updating players from a list."""

from django.urls import URLPattern

urlpatterns: list[URLPattern] = []
