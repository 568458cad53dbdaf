"""The link from a screen to the part of the manual that explains it."""

from django import template

from chesshost.manual import pages, screens

register = template.Library()


@register.simple_tag(takes_context=True)
def help_address(context: template.Context) -> str:
    """Empty on a page that is not the organiser's."""
    route = getattr(context.get("request"), "resolver_match", None)
    link = screens.explaining(route.route) if route else None
    if link == screens.ROUNDS and "event" in context:
        link = context["event"].phase.format.manual or link
    return pages.address(link) if link else ""
