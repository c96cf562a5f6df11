#!/bin/sh
# usage: notices.sh LINK-MAP [SOURCES]
#
# Prints the licence of phobos, and the notices of all that the linker copied into it. They come from
# the Debian packages that own the linked files. A file whose notice cannot be found is listed as
# such, both in the output and on standard error.
#
# For WebAssembly, SOURCES holds the source packages from which the archives debian/*.a were built.
set -eu
export LC_ALL=C

map=$1
sources=${2:-}
here=$(dirname "$0")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# A map names an archive as /path/lib.a(member.o) only if it took code from it. The files of phobos
# itself have relative paths, and the temporary ones of link-time optimisation are gone by now.
list_linked_files() {
    grep -oE '(^| )/[^(]*(\.a\(|\.o($|:| ))' "$map" | sed 's/^ //; s/[(: ]$//' | sort -u |
        while read -r file; do
            if [ -f "$file" ]; then
                realpath "$file"
            fi
        done | sort -u
}

# dpkg adds the architecture to some names, as in libc6-dev:amd64.
copyright_file() {
    case $1 in
    source:*) echo "$sources/${1#source:}/debian/copyright" ;;
    *) echo "/usr/share/doc/${1%%:*}/copyright" ;;
    esac
}

# Prints "PACKAGE FILE" for each linked file whose package has a notice. Without dpkg, that is none.
list_files_with_notices() {
    tr '\n' '\0' <"$work/linked" | xargs -0 dpkg-query --search 2>/dev/null |
        while read -r owner file; do
            if [ -s "$(copyright_file "$owner")" ]; then
                echo "${owner%:} $file"
            fi
        done
}

# Prints "SOURCE SOURCE-VERSION PACKAGE VERSION" for each of those packages.
list_packages() {
    cut -d ' ' -f 1 "$work/found" | sort -u |
        xargs -r dpkg-query --show \
            --showformat='${source:Package} ${source:Version} ${binary:Package} ${Version}\n' | sort
}

# Adds the libraries that were built from source to both lists, as packages called source:NAME.
add_built_packages() {
    grep -oE ' debian/[^/(]*\.a\(' "$map" | sed 's|^ debian/||; s|\.a($||' | sort -u |
        while read -r source; do
            version=$(dpkg-parsechangelog --file "$sources/$source/debian/changelog" --show-field Version)
            echo "source:$source debian/$source.a" >>"$work/found"
            echo "$source $version source:$source $version" >>"$work/packages"
        done
}

heading() {
    printf '\n\n======== %s ========\n\n' "$1"
}

print_missing() {
    heading "Missing notices"
    cat <<'END'
This file is incomplete. The program holds code from the files below, but the build found no notice
for them, since it can read only those of Debian packages. Before you pass the program on, add each
one's version, copyright notice and licence, and where its source is.

END
    sed 's/^/    /' "$work/missing"
}

# A distribution's mirrors drop old versions, so this also names the archive that keeps them.
print_source_places() {
    echo "    Source:  apt-get source $1=$2"
    case $(sed -n 's/^ID=//p' /etc/os-release) in
    debian) echo "             https://snapshot.debian.org/package/$1/$2/" ;;
    ubuntu) echo "             https://launchpad.net/ubuntu/+source/$1/$2" ;;
    esac
}

print_libraries() {
    heading "Libraries in the program"
    cat <<'END'
The program holds code from these libraries. They, and their use in it, are covered by their own
licences, whose notices and full texts follow. Where one offers the choice of the LGPL or the GPL, it
is used under the LGPL. A notice covers a whole source package, so it may also name the licences of
tools and manuals that are not in the program.
END
    while read -r source source_version package version; do
        echo
        echo "$source $source_version"
        echo "    Linked:  $(sed -n "s|^$package .*/||p" "$work/found" | paste -s -d ' ')"
        echo "    Package: $package $version"
        print_source_places "$source" "$source_version"
        if grep -qE 'LGPL|Lesser General Public' "$(copyright_file "$package")"; then
            echo "    All or part of this source is under the GNU Lesser General Public License (LGPL)."
        fi
    done <"$work/packages"
}

print_notices() {
    while read -r source _ package _; do
        heading "Notice of $source"
        cat "$(copyright_file "$package")"
    done <"$work/packages"
}

# A notice only names a common licence, so the text of each that is named is added. Searching for
# part of a word also adds GPL-3 for LGPL-3, which is written as a supplement to it.
print_licences() {
    for licence in /usr/share/common-licenses/*; do
        if grep -qF "${licence##*/}" "$work/notices"; then
            realpath "$licence"
        fi
    done | sort -u | while read -r licence; do
        heading "Licence ${licence##*/}"
        cat "$licence"
    done
}

list_linked_files >"$work/linked"
if [ ! -s "$work/linked" ]; then
    echo "error: $map does not even name the C library, so it is not a link map" >&2
    exit 1
fi
list_files_with_notices >"$work/found"
list_packages >"$work/packages"
cut -d ' ' -f 2- "$work/found" | sort | comm -13 - "$work/linked" >"$work/missing"
relinking=$here/relinking.txt
if [ -n "$sources" ]; then
    add_built_packages
    relinking=$here/relinking-wasm.txt
fi
print_notices >"$work/notices"

printf 'phobos is under this licence:\n\n'
cat "$here/../LICENSE"
if [ -s "$work/missing" ]; then
    print_missing
    echo "warning: NOTICES.txt lacks the licence notices of these linked files:" >&2
    cat "$work/missing" >&2
fi
if [ -s "$work/packages" ]; then
    print_libraries
fi
if [ -z "$sources" ] || grep -qE 'LGPL|Lesser General Public' "$work/notices"; then
    heading "Linking with a changed library"
    cat "$relinking"
fi
cat "$work/notices"
print_licences
