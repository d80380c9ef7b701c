"""`python -m tests.manual.pictures` retakes the pictures in `docs/images/`, or the ones named.

It needs Chromium. The pages are set in this machine's fonts, and look best on
Debian with `fonts-roboto-unhinted`. Look at each picture before committing.
"""
