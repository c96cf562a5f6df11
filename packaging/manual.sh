#!/bin/sh
# Prints the manual page of the phobos at $1.
set -eu
phobos=$1
to_roff() { awk -f "$(dirname "$0")/manual.awk"; }

cat <<END
.TH PHOBOS 1 "" "$("$phobos" --version)" "User Commands"
.SH NAME
phobos \\- assemble, run, debug and grade MIPS programs written for MARS
.SH DESCRIPTION
END
"$phobos" --help | to_roff
for command in $("$phobos" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p'); do
    echo ".SH PHOBOS $command" | tr '[:lower:]' '[:upper:]'
    "$phobos" "$command" --help | to_roff
done
cat <<'END'
.SH ENVIRONMENT
.TP
.B NO_COLOR
Turns colour off.
.SH FILES
These lie under the folder that phobos was installed to, such as
.I /usr
or
.IR /usr/local .
.TP
.I share/phobos/games
The guessing game, Dots and Boxes and a first program. Try
.BR "phobos run /usr/share/phobos/games/dots" .
.TP
.I share/phobos/examples
Assignments to grade, with sample submissions.
.TP
.I share/doc/phobos
The full manual.
END
