#!/usr/bin/env python
"""Crystal Table's command line, in a clone."""

from campaigns.site.cli import main

if __name__ == "__main__":
    main()
