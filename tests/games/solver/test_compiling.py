import shutil
from pathlib import Path

from games.solver.kernels import compiling, searching

KERNELS = Path(compiling.__file__).parent
locate = compiling.cache_directory.__wrapped__


def test_machine_code_is_kept_outside_the_package(solver):
    assert Path(searching.search.stats.cache_path).is_relative_to(compiling.cache_directory())
    assert list(compiling.cache_directory().rglob("*.nbc"))
    assert not list(KERNELS.rglob("*.nb[ci]"))


def test_a_change_to_any_kernel_starts_a_new_cache(monkeypatch, tmp_path):
    copy = shutil.copytree(KERNELS, tmp_path / "kernels")
    monkeypatch.setattr(compiling, "__file__", copy / "compiling.py")
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    before = locate()
    assert (before.parent, locate()) == (tmp_path / "cache", before)
    (copy / "cards.py").write_text("CARDS = 53")
    assert locate() != before


def test_an_unusable_cache_gives_way_to_a_private_one(monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "file"))
    assert locate().stat().st_mode & 0o777 == 0o700
