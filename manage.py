#!/usr/bin/env python3
"""The `chesshost` command, run from a checkout."""

from chesshost.cli import main

if __name__ == "__main__":
    main()
