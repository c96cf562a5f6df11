#!/bin/sh
# usage: sysroot.sh FOLDER PACKAGE...
#
# Unpacks Debian's arm64 builds of the packages, and of what they depend on, as FOLDER/root. apt
# keeps its state in FOLDER too, so the system itself gains no second architecture.
set -eu

mkdir -p "$1/lists/partial" "$1/cache/archives/partial"
cd "$1"
shift
[ "$(cat packages 2>/dev/null)" != "$*" ] || exit 0

private_apt() {
    apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 \
        -o Dir::State::Lists="$PWD/lists" -o Dir::State::status="$PWD/status" \
        -o Dir::Cache="$PWD/cache" -o Dir::Log="$PWD" -o APT::Sandbox::User="$(id -un)" \
        -o Debug::NoLocking=true "$@"
}

: >status
private_apt update
private_apt install --download-only --no-install-recommends -y "$@"
rm -rf root
for package in cache/archives/*.deb; do
    dpkg-deb -x "$package" root
done
echo "$*" >packages
