from django.apps import AppConfig


class ClubsConfig(AppConfig):
    name = "clubs"

    def ready(self) -> None:
        from clubs.access import access
        from clubs.records import storing
        from clubs.wordings import WORDINGS as OWN_WORDINGS
        from tournaments.text.wordings import WORDINGS

        WORDINGS.update(OWN_WORDINGS)
        access.register()
        storing.register()
