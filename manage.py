#!/usr/bin/env python
import sys

if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(
            f"Rollwright needs Python 3.11 or later, and this is {sys.version_info[0]}."
            f"{sys.version_info[1]}. Name a newer one, as in: make run PYTHON=python3.13"
        )

    from sheets.cli import main

    main()
