"""A search for a class's name finds one class."""

import ast
from collections import defaultdict

from server.data_directory import SOURCE_ROOT

PACKAGES = ("bench", "frontend", "games", "leaderboard", "scripts", "server")
REQUIRED_BY_DJANGO = {"Command", "DatabaseWrapper", "Meta", "Migration"}


def test_no_two_classes_share_a_name():
    places = defaultdict(list)
    for package in PACKAGES:
        for path in (SOURCE_ROOT / package).rglob("*.py"):
            for node in ast.walk(ast.parse(path.read_bytes())):
                if isinstance(node, ast.ClassDef) and node.name not in REQUIRED_BY_DJANGO:
                    places[node.name].append(f"{path.relative_to(SOURCE_ROOT)}:{node.lineno}")

    assert {name: found for name, found in places.items() if len(found) > 1} == {}
