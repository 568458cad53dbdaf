"""The language of the projector, paper and downloads."""

from tournaments.actions.write import Actor, writing
from tournaments.text.languages import language_name
from tournaments.text.phrases import Phrase


def choose_language(actor: Actor, code: str) -> None:
    with writing(actor, "language", even_if_finished=True) as write:
        write.update(write.tournament, language=code)
        write.summary = language_chosen(code)


def language_chosen(code: str) -> Phrase:
    return Phrase("language-chosen", language=language_name(code))
