"""A program that loads one list for `job.py`. Each line that it prints sets fields of the Job."""

import json
import sys
from contextlib import suppress
from dataclasses import asdict
from functools import lru_cache
from pathlib import Path
from typing import Any

import django
from django.utils import translation


def _tell(**news: Any) -> None:
    """Once the server is gone this fails, which ends the load."""
    print(json.dumps(news), flush=True)


@lru_cache(maxsize=1)  # so that each figure is told once
def _tell_progress(is_downloading: bool, percent: int) -> None:
    _tell(is_downloading=is_downloading, percent=percent)


def _run(task: dict[str, Any]) -> None:
    from tournaments.ratinglists.fetching import fetch
    from tournaments.ratinglists.loading import load, only_load
    from tournaments.ratinglists.reading import ListError

    def on_download(done: float) -> None:
        _tell_progress(True, int(done * 100))

    def on_progress(done: float) -> None:
        _tell_progress(False, int(done * 100))

    folder = Path(task["folder"])
    try:
        with only_load(folder):
            if task["file"]:
                with Path(task["file"]).open("rb") as file:
                    loaded = load(file, task["file_name"], folder, task["answers"], on_progress)
            else:
                loaded = fetch(task["url"], folder, on_download, on_progress)
    except ListError as error:
        _tell(refusal=str(error), questions=[asdict(each) for each in error.questions])
    else:
        # Only an upload is kept, to be read again with other answers.
        questions = [asdict(each) for each in loaded.questions if task["file"]]
        _tell(is_loaded=True, notes=loaded.notes, questions=questions)


def _main() -> None:
    django.setup()
    from tournaments.formats.search_process import give_way_to_the_server

    give_way_to_the_server()
    task = json.loads(sys.argv[1])
    translation.activate(task["language"])
    _run(task)


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):  # Ctrl+C in the server's window reaches this process too.
        _main()
