from django.apps import AppConfig


class FestivalsConfig(AppConfig):
    name = "festivals"

    def ready(self) -> None:
        from festivals.access import access
        from festivals.wordings import WORDINGS as OWN_WORDINGS
        from tournaments.text.wordings import WORDINGS

        WORDINGS.update(OWN_WORDINGS)
        access.register()
