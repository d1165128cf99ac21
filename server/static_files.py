"""Static files with hashed names, compressed and kept in the data directory."""

import hashlib
from collections.abc import Iterator
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import call_command
from servestatic.storage import CompressedManifestStaticFilesStorage

# Players never load these, and compressing them would take most of the first start.
_UNCOMPRESSED = ("admin/", "drf_spectacular_sidecar/", "rest_framework/")
# Hidden files, and the 7 MB of the sidecar that /api/docs does not use.
_IGNORED = [".*", "*~", "redoc", "*.js.map", "oauth2-redirect.*", "swagger-ui-standalone-*"]


class Storage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    def compress_files(self, paths: set[str]) -> Iterator[tuple[str, str]]:
        hashed = paths.intersection(self.hashed_files.values())
        yield from super().compress_files({p for p in hashed if not p.startswith(_UNCOMPRESSED)})


def collect_if_changed() -> None:
    stamp = Path(settings.STATIC_ROOT) / "sources.sha256"
    digest = _digest_of_sources()
    if stamp.exists() and stamp.read_text() == digest:
        return
    stamp.unlink(missing_ok=True)
    stamp.parent.mkdir(exist_ok=True)
    call_command("collectstatic", interactive=False, clear=True, ignore=_IGNORED, verbosity=0)
    stamp.write_text(digest)


def _digest_of_sources() -> str:
    sources = sorted(
        (name, storage.path(name))
        for finder in finders.get_finders()
        for name, storage in finder.list(_IGNORED)
    )
    # This file counts too, as it decides what is made of the others.
    digest = hashlib.sha256(Path(__file__).read_bytes())
    for name, path in sources:
        digest.update(name.encode() + hashlib.sha256(Path(path).read_bytes()).digest())
    return digest.hexdigest()
