"""Reporting one's own result."""

from django.urls import URLPattern

urlpatterns: list[URLPattern] = []
