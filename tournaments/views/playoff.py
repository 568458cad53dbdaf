"""From the qualification into the playoff."""

from django.urls import URLPattern

urlpatterns: list[URLPattern] = []
