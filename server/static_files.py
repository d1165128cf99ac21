"""Static files with hashed names, minified, compressed and kept in the data directory."""

import hashlib
from collections.abc import Iterator
from pathlib import Path

import rjsmin
from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import call_command
from servestatic.storage import CompressedManifestStaticFilesStorage

# Django's own patterns also match JSDoc's type imports, which may form cycles; and files that
# name each other's hashes never settle. This one takes only statements that begin a line.
_MODULE_IMPORT = (
    r"""(?m)^(?P<matched>(?P<head>import\s*|(?:import|export)\b[^;"'()=]*?\bfrom\s*)"""
    r"""["'](?P<url>\.[^"']*)["'])""",
    '%(head)s"%(url)s"',
)
# A module that is loaded later. The `await` tells it from a type in JSDoc.
_LAZY_IMPORT = (
    r"""(?P<matched>await import\(["'](?P<url>\.[^"']*)["']\))""",
    'await import("%(url)s")',
)
# Players never load these, and compressing them would take most of the first start.
_UNCOMPRESSED = ("admin/", "rest_framework/")


class Storage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    patterns = (
        *CompressedManifestStaticFilesStorage.patterns,
        ("*.js", (_MODULE_IMPORT, _LAZY_IMPORT)),
    )
    # A changed hash climbs one import a pass, so this bounds the longest chain of imports.
    max_post_process_passes = 30

    def compress_files(self, paths: set[str]) -> Iterator[tuple[str, str]]:
        hashed = paths.intersection(self.hashed_files.values())
        ours = {path for path in hashed if not path.startswith(_UNCOMPRESSED)}
        for path in ours:
            if path.endswith(".js"):
                _minify(Path(self.path(path)))
        yield from super().compress_files(ours)


def _minify(script: Path) -> None:
    """Minify a script in place.

    ServeStatic's own option would also minify the CSS, and alters selectors inside @container.
    """
    script.write_bytes(rjsmin.jsmin(script.read_bytes()))


def collect_if_changed() -> None:
    stamp = Path(settings.STATIC_ROOT) / "sources.sha256"
    digest = _digest_of_sources()
    if stamp.exists() and stamp.read_text() == digest:
        return
    stamp.unlink(missing_ok=True)
    stamp.parent.mkdir(exist_ok=True)
    call_command("collectstatic", interactive=False, clear=True, verbosity=0)
    stamp.write_text(digest)


def _digest_of_sources() -> str:
    sources = sorted(
        (name, storage.path(name))
        for finder in finders.get_finders()
        for name, storage in finder.list([".*", "*~"])
    )
    # This file counts too, as it decides what is made of the others.
    digest = hashlib.sha256(Path(__file__).read_bytes())
    for name, path in sources:
        digest.update(name.encode() + hashlib.sha256(Path(path).read_bytes()).digest())
    return digest.hexdigest()
