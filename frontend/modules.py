"""Which scripts a script imports."""

import posixpath
import re
from functools import cache
from pathlib import Path

STATIC = Path(__file__).parent / "static"

_IMPORT = re.compile(r"""^(?:import|export)\b[^;"'()=]*?["'](\.[^"']+)["']""", re.MULTILINE)


@cache
def imported_by(path: str) -> list[str]:
    """Directly or not, nearest first."""
    found = [path]
    for importer in found:
        for relative in _IMPORT.findall((STATIC / importer).read_text()):
            imported = posixpath.normpath(posixpath.join(posixpath.dirname(importer), relative))
            if imported not in found:
                found.append(imported)
    return found[1:]
