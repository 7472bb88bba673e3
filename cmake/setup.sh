#!/bin/sh
# Installs what the build lacks, then configures and builds in build/. Arguments go to CMake.
set -eu
cd "$(dirname "$0")/.."

has() { command -v "$1" > /dev/null; }

as_root() {
    if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

# Prints the packages for which the command in $1 fails.
missing() {
    probe=$1
    shift
    for package; do
        $probe "$package" > /dev/null 2>&1 || printf '%s ' "$package"
    done
}

is_installed_deb() { dpkg-query -W -f '${Status}' "$1" | grep -q 'ok installed'; }

# shellcheck disable=SC2086 # The list is meant to be split.
if has apt-get; then
    wanted=$(missing is_installed_deb g++ make cmake python3 \
        libfmt-dev libcli11-dev catch2 libbenchmark-dev)
    if [ -n "$wanted" ]; then
        as_root apt-get update -qq
        as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq $wanted
    fi
elif has dnf; then
    wanted=$(missing "rpm -q" gcc-c++ libstdc++-static make cmake python3 \
        fmt-devel cli11-devel catch-devel google-benchmark-devel)
    [ -z "$wanted" ] || as_root dnf install -y $wanted
elif has pacman; then
    wanted=$(missing "pacman -Q" gcc make cmake python fmt cli11 catch2 benchmark)
    [ -z "$wanted" ] || as_root pacman -S --noconfirm $wanted
elif has brew; then
    wanted=$(missing "brew list" cmake python fmt cli11 catch2 google-benchmark)
    [ -z "$wanted" ] || brew install $wanted
else
    echo "setup.sh: no known package manager; CMake will fetch the libraries it lacks" >&2
fi

cmake -S . -B build "$@"
cmake --build build --parallel "$(getconf _NPROCESSORS_ONLN)"
