# Turns the text of --help into roff. Headings become subsections, options become a list, and other
# indented lines keep their shape.

function escaped(text) {
    gsub(/\\/, "\\\\e", text)
    gsub(/-/, "\\\\-", text)
    gsub(/'/, "\\\\(aq", text)
    return "\\&" text
}

function fill(wanted) {
    if (wanted != filling)
        print wanted ? ".fi" : ".nf"
    filling = wanted
}

function unindented(text) {
    sub(/^ +/, "", text)
    return text
}

BEGIN { filling = 1 }

/^$/ { fill(1); in_option = in_usage = 0; print ".PP"; next }

sub(/^Usage: /, "") || in_usage { fill(0); in_usage = 1; print "\\fB" escaped(unindented($0)) "\\fR"; next }

/^[A-Z][^.]*:$/ && length($0) < 40 { fill(1); print ".SS " substr($0, 1, length($0) - 1); next }

/^  -/ {
    fill(1)
    in_option = 1
    line = unindented($0) "  "
    gap = index(line, "  ")
    print ".TP\n\\fB" escaped(substr(line, 1, gap - 1)) "\\fR"
    if (gap + 1 < length(line))
        print escaped(unindented(substr(line, gap, length(line) - gap - 1)))
    next
}

/^ / && !in_option { fill(0); print escaped(substr($0, 3)); next }

{ fill(1); print escaped(unindented($0)) }

END { fill(1) }
