"""Who is here: the roll call, booked byes, latecomers."""

from django.urls import URLPattern

urlpatterns: list[URLPattern] = []
