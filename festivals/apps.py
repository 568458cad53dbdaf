from django.apps import AppConfig


class FestivalsConfig(AppConfig):
    name = "festivals"

    def ready(self) -> None:
        from festivals.access import access
        from festivals.actions.rules import RULES
        from festivals.places import why_section_is_closed
        from festivals.wordings import WORDINGS as OWN_WORDINGS
        from tournaments.actions.entrants.sign_ups import CLOSED_FROM_ABOVE
        from tournaments.actions.write import AFTER_EVERY_ACTION
        from tournaments.text.wordings import WORDINGS

        WORDINGS.update(OWN_WORDINGS)
        AFTER_EVERY_ACTION.extend(RULES)
        CLOSED_FROM_ABOVE.append(why_section_is_closed)
        access.register()
