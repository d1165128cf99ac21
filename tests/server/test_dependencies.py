"""The pins in requirements.txt, against the bounds in pyproject.toml, on each kind of machine."""

import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.version import Version

from server.data_directory import SOURCE_ROOT

DECLARED = tomllib.loads((SOURCE_ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
LINUX = {"sys_platform": "linux", "platform_machine": "x86_64"}
ARM_MAC = {"sys_platform": "darwin", "platform_machine": "arm64"}
INTEL_MAC = {"sys_platform": "darwin", "platform_machine": "x86_64"}


def applying(lines, machine):
    requirements = map(Requirement, lines)
    return [each for each in requirements if not each.marker or each.marker.evaluate(machine)]


def pins(file, machine):
    requirements = applying((SOURCE_ROOT / file).read_text().splitlines(), machine)
    return {each.name: Version(str(each.specifier).removeprefix("==")) for each in requirements}


@pytest.mark.parametrize("machine", [LINUX, ARM_MAC, INTEL_MAC], ids=["linux", "arm", "intel"])
def test_both_files_pin_the_same_versions_within_the_bounds(machine):
    pinned = pins("requirements.txt", machine)
    assert pinned.items() <= pins("requirements-dev.txt", machine).items()
    for declared in applying(DECLARED, machine):
        assert pinned[declared.name] in declared.specifier, declared


def test_intel_macs_get_only_releases_that_have_wheels_for_them():
    pinned = pins("requirements.txt", INTEL_MAC)
    last = {"cbor2": "5.9.0", "cryptography": "48.0.1", "llvmlite": "0.45.1", "numba": "0.62.1"}
    assert [name for name in last if name in pinned and pinned[name] > Version(last[name])] == []


@pytest.mark.parametrize(
    ("name", "version"),
    [
        # These crash at start.
        ("python-json-logger", "3.3.0"),
        ("redis", "8.0.0"),
        # These may rename what server/web uses.
        ("autobahn", "99"),
        ("twisted", "99"),
    ],
)
def test_releases_that_are_not_known_to_work_are_ruled_out(name, version):
    bounds = [each.specifier for each in applying(DECLARED, LINUX) if each.name == name]
    assert not all(version in each for each in bounds)
