"""For parts/first_phone.html."""

from django import template

from tournaments.web.first_phone import first_phone

register = template.Library()
register.simple_tag(first_phone)
