"""What was changed, undoing it, and deleting or repeating a tournament."""

from django.urls import URLPattern

urlpatterns: list[URLPattern] = []
