"""The language switch at the foot of every page, and the script that remembers its choice."""

from django import template
from django.conf import settings
from django.http import HttpRequest
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.translation import get_language, gettext

from tournaments.web import languages

register = template.Library()

_ONLY_IN_POLLS = ("have", "origin", "patch", "rows")


@register.simple_tag(takes_context=True)
def language_script(context: template.Context) -> str:
    """It may load the address again, which would lose what a form sent."""
    request: HttpRequest | None = context.get("request")
    if not request or request.method == "POST" or not languages.follows_reader(request):
        return ""
    return format_html('<script src="{}"></script>', static("language.js"))


@register.simple_tag(takes_context=True)
def language_switch(context: template.Context) -> str:
    request: HttpRequest | None = context.get("request")
    if request and not languages.follows_reader(request):
        return ""
    start, current = f"?{_query(request)}" if request else "?", get_language()
    links = format_html_join(
        "",
        '<a href="{0}" lang="{1}" hreflang="{1}" rel="nofollow" aria-current="{2}">{3}</a>',
        (
            (languages.with_language(start, code), code, str(code == current).lower(), name)
            for code, name in settings.LANGUAGES
        ),
    )
    return format_html(
        '<nav class="footer languages" aria-label="{}">{}</nav>', gettext("Language"), links
    )


def _query(request: HttpRequest) -> str:
    query = request.GET.copy()
    for name in _ONLY_IN_POLLS:
        query.pop(name, None)
    return query.urlencode()
