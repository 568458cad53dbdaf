"""Why a file is refused or warned about: English text that can also be put in other words."""

from __future__ import annotations


class Cause(str):
    """The text of `template % values`, which keeps both so that a program can translate it.

    A value is a number, text from the file, or another cause.
    """

    template: str
    values: dict[str, object]

    def __new__(cls, template: str, /, **values: object) -> Cause:
        cause = super().__new__(cls, template % values)
        cause.template, cause.values = template, values
        return cause

    def __getnewargs_ex__(self) -> tuple[tuple[str], dict[str, object]]:
        return (self.template,), self.values
