from clubs.models import ClubLink
from festivals.management.commands import links


class Command(links.Command):
    link_models = (*links.Command.link_models, ClubLink)
