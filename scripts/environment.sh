# shellcheck shell=bash
# What scripts/start and scripts/test need before they can run. Each step does nothing if its
# work is done. macOS still ships bash 3.2, so nothing here may need a later one.

root=$(CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")/.." && pwd -P)
venv=$root/.venv

say() { printf '%s\n' "$*" >&2; }
fail() { say "Error: $*"; exit 1; }
have() { command -v "$1" >/dev/null 2>&1; }

# Python

newest_python=14
# The last numba that has wheels for Intel Macs does not run on a later one.
[ "$(uname -sm)" != 'Darwin x86_64' ] || newest_python=13
supported_pythons="Python 3.11 to 3.$newest_python"

is_supported_python() {
    "$1" -c "import sys; sys.exit(not (3, 11) <= sys.version_info[:2] <= (3, $newest_python))" \
        2>/dev/null
}

find_python() {
    local candidate
    if [ -n "${PYTHON:-}" ]; then
        is_supported_python "$PYTHON" || fail "PYTHON=$PYTHON is not $supported_pythons."
        echo "$PYTHON"
        return
    fi
    for candidate in python3 python3.14 python3.13 python3.12 python3.11 python \
        "${PYENV_ROOT:-${HOME:-}/.pyenv}"/versions/3.1[1234].*/bin/python3; do
        if is_supported_python "$candidate"; then
            echo "$candidate"
            return
        fi
    done
    fail "Fricelle needs $supported_pythons, and found" \
        "$(python3 --version 2>/dev/null || echo none). Install one, or name it in PYTHON."
}

make_venv() {
    local python
    # An environment holds its own path, so one that has moved with the clone is broken.
    if is_supported_python "$venv/bin/python" && [ -x "$venv/bin/pip" ] &&
        grep -qF "$venv" "$venv/bin/pip"; then
        return
    fi
    python=$(find_python)
    if ! "$python" -c 'import ensurepip' 2>/dev/null; then
        # Debian and Ubuntu leave this part of Python out.
        apt_install "$("$python" -c 'import sys; print("python3.%d-venv" % sys.version_info[1])')" ||
            fail "$python cannot make a virtual environment. Install its venv package."
    fi
    say "Making .venv with $("$python" --version)"
    "$python" -I -m venv --clear "$venv"
}

# when_changed STAMP FILE COMMAND...: run COMMAND unless it has succeeded with FILE as it is now.
when_changed() {
    local stamp=$1 file=$2
    shift 2
    cmp -s "$file" "$stamp" && return
    say "Installing from ${file##*/}"
    "$@" || fail "Could not install from ${file##*/}; see above. It is safe to try again."
    cp "$file" "$stamp"
}

pip_install() {
    "$venv/bin/python" -I -m pip install --quiet --disable-pip-version-check "$@"
}

# get_python_packages REQUIREMENTS: also puts .venv's commands first on PATH.
get_python_packages() {
    make_venv
    when_changed "$venv/$1.installed" "$root/$1" pip_install --requirement "$root/$1"
    when_changed "$venv/pyproject.toml.installed" "$root/pyproject.toml" \
        pip_install --no-deps --editable "$root"
    export PATH="$venv/bin:$PATH:$venv/redis/bin"
}

# Programs

apt_install() {
    local as_root='env'
    have apt-get || return 1
    if [ "$(id -u)" != 0 ]; then
        have sudo || return 1
        as_root='sudo'
    fi
    say "Installing $* with apt"
    # One broken source fails the update, though the others may well have the package.
    "$as_root" apt-get update -qq || true
    "$as_root" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --no-install-recommends "$@" >/dev/null
}

brew_install() {
    have brew && say "Installing $* with Homebrew" && brew install --quiet "$@"
}

# conda_install DIRECTORY PACKAGE: installs conda-forge's PACKAGE into .venv/DIRECTORY.
conda_install() {
    local conda
    for conda in micromamba mamba conda; do
        if have "$conda"; then
            say "Installing conda-forge's $2 into .venv/$1"
            rm -rf "${venv:?}/$1"
            "$conda" create --yes --quiet --prefix "$venv/$1" \
                --override-channels --channel conda-forge "$2" >/dev/null
            return
        fi
    done
    return 1
}

has_redis() {
    "$venv/bin/python" -I -c \
        'from server.launcher.redis_program import find_on_path; raise SystemExit(not find_on_path())'
}

# Debian keeps both off an ordinary user's PATH.
has_nginx() { have nginx || [ -x /usr/sbin/nginx ]; }
has_postgresql() { have initdb || compgen -G '/usr/lib/postgresql/*/bin/initdb' >/dev/null; }

# conda comes first because it asks for no password and starts no service.
get_redis() {
    has_redis || conda_install redis 'redis-server>=7' || brew_install redis ||
        apt_install redis-server || true
}
