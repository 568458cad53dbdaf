"""The `chesshost` command."""

import os
import sys


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "chesshost.settings"
    from django.core.management import execute_from_command_line

    execute_from_command_line(["chesshost", *sys.argv[1:]])
