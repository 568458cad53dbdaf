"""A club's own settings."""

from collections.abc import Mapping
from typing import Any

from clubs.models import Club
from containers.write import ContainerActor, writing
from tournaments.text.phrases import Phrase


def change(actor: ContainerActor[Club], values: Mapping[str, Any]) -> None:
    with writing(actor, "settings") as write:
        write.update(write.container, **values)
        write.summary = Phrase("settings-saved")
