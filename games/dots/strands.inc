# A position: the board as the search sees it.
#
# A box with three or four open sides is a junction. A strand is a run of boxes
# with two open sides each. It leads from a junction or the edge of the board
# to another, or closes on itself as a loop. Every free line belongs to one
# strand, so every move cuts a strand and offers its boxes to the other player.
# A safe line, one that is the third side of no box, is a strand of length 0.

.eqv STRAND_FROM        0               # half: a junction, EDGE or LOOP
.eqv STRAND_TO          2               # half: likewise
.eqv STRAND_LENGTH      4               # half: its boxes
.eqv STRAND_LINE        6               # half: any one of its lines
.eqv STRAND_KEY         8               # word: the exclusive or of its lines' keys
.eqv STRAND_SIZE        12

.eqv EDGE               0
.eqv LOOP               -1

.eqv POSITION_KEY       0               # word: the exclusive or of its strands' keys
.eqv POSITION_END       4               # word: the address after its last strand
.eqv POSITION_OFFERED   8               # word: boxes that the cut before it gave away
.eqv POSITION_PRICE     12              # word: how many of them keeping control costs
.eqv POSITION_STRANDS   16              # the strands, longest first
.eqv POSITION_SIZE      2176            # with room for MOST_LINES strands

# A player who is offered boxes may take all but the last few and hand those
# back, so that the other player must again be the one to open a strand. This
# is called double-dealing, and it keeps control.
.eqv CHAIN_PRICE        2
.eqv LOOP_PRICE         4
.eqv NO_DEAL            0               # too few boxes were offered
.eqv LONG_CHAIN         3               # the fewest that are enough

.eqv UNBOUNDED          100             # more than anyone can win by
