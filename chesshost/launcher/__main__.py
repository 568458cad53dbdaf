"""Where the download's program begins. In a clone: python -m chesshost.launcher"""

import os
import runpy
import sys
import traceback

_START_OPTIONS = ("--host", "--port", "--no-browser")


def main() -> None:
    # Each case imports for itself: a worker starts fast, and a broken install still gets a message.
    match sys.argv[1:]:
        case ["-P", program, *arguments]:
            # The app runs its workers as `sys.executable -P FILE`, and here that is this program.
            sys.argv = [program, *arguments]
            runpy.run_path(program, run_name="__main__")
        case [first, *_] if not first.startswith(_START_OPTIONS):
            from chesshost import cli

            cli.main()
        case arguments:
            _start_in_window(arguments)


def _start_in_window(arguments: list[str]) -> None:
    from chesshost.launcher import window

    os.environ["DJANGO_SETTINGS_MODULE"] = "chesshost.settings"
    window.prepare(may_open="--no-browser" not in arguments)
    try:
        from chesshost.launcher import failures

        sys.exit(failures.start_or_explain(arguments))
    except KeyboardInterrupt:
        sys.exit(130)
    except Exception:  # Not even the translations could be loaded.
        traceback.print_exc()
        print("\nChessHost could not start. Unpack the whole download again, into a new folder.")
        window.ask("Press Enter to close this window.")
        sys.exit(1)


if __name__ == "__main__":
    main()
