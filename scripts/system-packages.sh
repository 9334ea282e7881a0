#!/bin/sh
# Installs what pip needs to build ManimPango and pycairo, and any programs named, where they
# are missing.
set -eu

python=${PYTHON:-python3}
if ! "$python" -c 'import sys; sys.exit(sys.version_info < (3, 14))'; then
    echo "Python 3.14 or later is needed. Name one, as in: make demo PYTHON=python3.14" >&2
    exit 1
fi
version=$("$python" -c 'import sysconfig; print(sysconfig.get_python_version())')
headers=$("$python" -c 'import sysconfig; print(sysconfig.get_path("include"))')

missing=
pkg-config --exists pangocairo 2>/dev/null || missing="$missing libpango1.0-dev pkg-config"
command -v cc >/dev/null || missing="$missing build-essential"
[ -f "$headers/Python.h" ] || missing="$missing python$version-dev"
"$python" -c 'import ensurepip' 2>/dev/null || missing="$missing python$version-venv"
for program; do command -v "$program" >/dev/null || missing="$missing $program"; done
[ -n "$missing" ] || exit 0

if ! command -v apt-get >/dev/null; then
    echo "Install your system's equivalent of these Debian packages:$missing" >&2
    exit 1
fi
echo "Installing missing system packages with apt-get:$missing"
[ "$(id -u)" = 0 ] && as_root= || as_root=sudo
$as_root apt-get update -qq
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq $missing >/dev/null
