#!/bin/sh
# usage: debian-source.sh PACKAGE FOLDER
#
# Unpacks one of Debian's source packages as FOLDER/PACKAGE, with Debian's patches. It comes from
# the mirrors that the system installs from. apt keeps its lists in FOLDER/apt, so this needs no
# privileges and changes nothing outside FOLDER.
set -eu

package=$1
mkdir -p "$2"
cd "$2"
state=$PWD/apt

# private PROGRAM ARGUMENT...
private() {
    program=$1
    shift
    "$program" -o Dir::Etc::SourceList="$state/sources.list" -o Dir::Etc::SourceParts=- \
        -o Dir::State::Lists="$state/lists" -o Dir::Cache="$state/cache" \
        -o APT::Sandbox::User="$(id -un)" "$@"
}

update() {
    mkdir -p "$state/lists/partial" "$state/cache"
    # shellcheck disable=SC2016 # these are apt's variables
    apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' \
        'Created-By: Packages' 'Component: main' | grep -E " $(debian_release)(-[a-z]+)? main$" |
        sort -u >"$state/sources.list"
    private apt-get -qq update
}

debian_release() {
    sed -n 's/^VERSION_CODENAME=//p' /etc/os-release
}

# A mirror can list a version before it has the files, so the older ones are tried too.
fetch() {
    for version in $(private apt-cache showsrc --only-source "$package" |
        sed -n 's/^Version: //p' | sort -ruV); do
        rm -rf download && mkdir download
        if (cd download && private apt-get -qq source --only-source "$package=$version" >/dev/null); then
            mv download/*/ "$package"
            rm -rf download
            return 0
        fi
        echo "warning: cannot get $package $version" >&2
    done
    return 1
}

if ! { [ -d "$state" ] && fetch; }; then
    update
    fetch
fi
