#!/usr/bin/env python
"""Django's command-line utility. An installed copy has the same as `fricelle manage`."""

import os
import sys
from importlib.util import find_spec

if __name__ == "__main__":
    if not find_spec("django"):
        sys.exit("Django is missing. Run scripts/start once, then `source .venv/bin/activate`.")

    from django.core.management import execute_from_command_line

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "server.settings")
    execute_from_command_line(sys.argv)
