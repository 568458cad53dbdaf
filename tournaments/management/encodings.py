"""What the commands say about a file whose encoding had to be guessed."""

from collections.abc import Mapping


def guess_warning(guess: str, choices: Mapping[str, str], flag: str) -> str:
    others = "".join(f"\n  {flag}{key} ({label})" for key, label in choices.items() if key != guess)
    return (
        f"Warning: the file is not Unicode, and was read as {guess} ({choices[guess]}). "
        f"If that spelling is wrong, add one of:{others}"
    )
