#!/usr/bin/env bash
# Installs phobos in both ways that users do, each under a scratch root, and uses it from elsewhere:
# from the Debian package in build/, and from a clone of the last commit that clang builds.
# Then it links phobos with a changed library, in the way that the package's notices describe.
set -euo pipefail

root=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# expect TEXT COMMAND...
expect() {
    local wanted=$1 output
    shift
    output=$("$@" 2>&1) && grep -qF -- "$wanted" <<<"$output" && return
    printf '%s\n\nfailed, or did not print "%s": %s\n' "$output" "$wanted" "$*" >&2
    exit 1
}

complete_in_bash() {
    source "$1/share/bash-completion/completions/phobos"
    COMP_WORDS=(phobos run --max-s) COMP_CWORD=2
    _phobos phobos
    echo "${COMPREPLY[@]}"
}

use_installed() (
    local shared=$1/share/phobos
    PATH=$1/bin:$PATH
    cd "$(mktemp -d -p "$scratch")"
    expect "$1/bin/phobos" command -v phobos
    expect 'WOW!' phobos run "$shared/games/guess" -- classic 40 <<<$'Fred\n40'
    expect 'Computer plays' phobos run "$shared/games/dots" <<<$'c4t\nq'
    phobos grade "$shared"/examples/functions/{assignment.yaml,submissions} -o results >/dev/null
    expect '"pass"' cat results/results.json
    expect 'PHOBOS GRADE' gzip -dc "$1/share/man/man1/phobos.1.gz"
    expect --max-steps complete_in_bash "$1"

    local notices=$1/share/doc/phobos/copyright
    if grep -A 40 -F '== Missing notices ==' "$notices" >&2; then
        exit 1
    fi
    expect 'apt-get source glibc=' cat "$notices"
    expect 'GNU LESSER GENERAL PUBLIC LICENSE' cat "$notices"
    phobos grade gradescope "$shared/examples/functions/assignment.yaml"
    unzip -p autograder.zip NOTICES.txt | cmp - "$notices"
    unzip -p autograder.zip phobos-source.tar.gz | cmp - "$shared/phobos-source.tar.gz"
)

# The change to libelf is to the words of one error message.
relink() (
    mkdir "$scratch/changed" "$scratch/relinked"
    LC_ALL=C sed 's/invalid ELF file data/changed ELF file data/' "$(cc -print-file-name=libelf.a)" \
        >"$scratch/changed/libelf.a"
    cd "$scratch/relinked"
    tar -xf "$1/share/phobos/phobos-source.tar.gz"
    LDFLAGS=-L$scratch/changed ./dev build
    expect 'changed ELF file data' grep -aoF 'changed ELF file data' build/phobos
    expect "$scratch/changed/libelf.a" grep -A 10 -F '== Missing notices ==' build/NOTICES.txt
    expect 9 build/phobos run "$1/share/phobos/games/examples/sum.asm"
)

echo "From the Debian package"
mkdir -p "$scratch/system/var/lib/dpkg"
PATH=$PATH:/usr/sbin:/sbin expect 'Setting up phobos' env LC_ALL=C dpkg --root="$scratch/system" \
    --log=/dev/null --path-include='*' --force-not-root --force-depends \
    --install "$root"/build/phobos_*.deb
use_installed "$scratch/system/usr"

echo "From a clone, built by clang"
git clone --quiet "file://$root" "$scratch/clone"
cmake -S "$scratch/clone" -B "$scratch/build" -DCMAKE_C_COMPILER=clang -DPHOBOS_WERROR=ON >/dev/null
cmake --build "$scratch/build" -j "${JOBS:-$(getconf _NPROCESSORS_ONLN)}" >/dev/null
(cd "$scratch/build" && ctest --output-on-failure --no-tests=error -R '^conformance$|test_loops')
cmake --install "$scratch/build" --prefix "$scratch/local" >/dev/null
rm -rf "$scratch/clone" "$scratch/build"
use_installed "$scratch/local"

echo "From the package's source, with a changed library"
relink "$scratch/system/usr"
echo "Both installations work, and the program can be linked again"
