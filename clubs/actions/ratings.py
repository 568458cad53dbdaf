"""Where the club's ratings start, and which tournaments count for them."""

from collections.abc import Mapping

from django.utils.translation import gettext as _

from clubs.actions.seasons import require_own
from clubs.belonging import ties_of
from clubs.models import Club
from containers.write import ContainerActor, writing
from tournaments.actions.write import RefusedError
from tournaments.text.phrases import Phrase, sentences, some_of


def set_rated(actor: ContainerActor[Club], rated: Mapping[int, bool]) -> None:
    """By tournament id."""
    with writing(actor, "rated") as write:
        ties = {tie.tournament_id: tie for tie in ties_of(write.container)}
        require_own(rated, ties)
        changed = [ties[pk] for pk in rated if rated[pk] != ties[pk].rated]
        for tie in changed:
            write.update(tie, rated=not tie.rated)
        said = []
        if added := [tie.tournament for tie in changed if not tie.rated]:
            said.append(Phrase("now-rated", names=some_of(added)))
        if left_out := [tie.tournament for tie in changed if tie.rated]:
            said.append(Phrase("now-unrated", names=some_of(left_out)))
        write.summary = sentences(*said)


def set_starting_rating(actor: ContainerActor[Club], rating: int, expected: int | None) -> None:
    """`expected` is what the page showed."""
    with writing(actor, "rated") as write:
        if (now := write.container.starting_rating) not in (rating, expected):
            sentence = _("This was changed to %(now)d at another desk. Save again to replace it.")
            raise RefusedError(sentence % {"now": now})
        write.update(write.container, starting_rating=rating)
        write.summary = Phrase("starting-rating", rating=rating)
