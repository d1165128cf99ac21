import os
import sys
from importlib.util import find_spec
from typing import NoReturn

from django.core.management import BaseCommand

from server.data_directory import IN_A_CLONE, SOURCE_ROOT


class Command(BaseCommand):
    help = "Runs pytest with the given arguments."

    def run_from_argv(self, argv: list[str]) -> NoReturn:
        if not IN_A_CLONE or not find_spec("pytest"):
            sys.exit("The tests need a clone and its tools. Run scripts/test there.")
        # A new process, because this one has loaded the real settings and the tests have theirs.
        del os.environ["DJANGO_SETTINGS_MODULE"]
        os.chdir(SOURCE_ROOT)
        os.execv(sys.executable, [sys.executable, "-m", "pytest", *argv[2:]])
