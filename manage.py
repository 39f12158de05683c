#!/usr/bin/env python
from sheets.cli import main

if __name__ == "__main__":
    main()
