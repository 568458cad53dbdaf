from django.apps import AppConfig


class ClubsConfig(AppConfig):
    name = "clubs"

    def ready(self) -> None:
        from clubs.access import access
        from clubs.actions.rules import identify_players, stay_in_club
        from clubs.actions.short_names import keep_short_names
        from clubs.records import storing
        from clubs.wordings import WORDINGS as OWN_WORDINGS
        from tournaments.actions.setup.next_week import AFTER_NEXT_WEEK
        from tournaments.actions.write import AFTER_EVERY_ACTION
        from tournaments.text.wordings import WORDINGS

        WORDINGS.update(OWN_WORDINGS)
        AFTER_EVERY_ACTION.extend([identify_players, keep_short_names])
        AFTER_NEXT_WEEK.append(stay_in_club)
        access.register()
        storing.register()
