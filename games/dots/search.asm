# Looking ahead to the end of the game, by alpha-beta search over strands.
#
# A position's value is how many more of its boxes the player to move will get
# than the other. Each routine is given a window, alpha to beta. A result inside
# it is exact; one at or below alpha means "at most this", and one at or above
# beta means "at least this".
#
# Of the loops only the shortest is worth opening, and likewise of the chains
# that lead from edge to edge (Buzzard and Ciere, "Playing simple loony dots and
# boxes endgames optimally"). That leaves two moves at most in an endgame of
# chains and loops, so those are always solved exactly.
#
# With junctions there are too many moves to try them all, so only the first
# `depth` moves of a line of play are chosen freely. After those, the players
# draw safe lines while there are any, and then open the shortest chain or the
# shortest loop. The search is repeated at depths 0, 1, 2, 4, 8 and so on, until
# it has seen everything or used up its effort.

.include "system.inc"
.include "board.inc"
.include "strands.inc"

.eqv MOST_SAFE_LINES    20              # with more, even depth 0 is out of reach

# Effort is counted in instructions, by an estimate of what each cut costs.
.eqv EFFORT_PER_CUT     400
.eqv EFFORT_PER_BYTE    2               # of the position that is cut

# The sorts of strand of which only the shortest is tried, as bits.
.eqv SORT_CHAIN         1
.eqv SORT_LOOP          2

        .data
effort_left:    .word   0               # negative once the search is cut short

        .text
        .globl  search_best

# search_best: searches the position that is left when every box that can be
# taken now has been taken.
#   in:  $a0 = alpha, $a1 = beta, $a2 = about how many instructions to spend
#   out: $v0 = a line of the best strand to cut, from the deepest search that
#              found one worth more than alpha, or NO_LINE
#        $v1 = the value by the deepest search, or 0 if none was finished
search_best:
        addiu   $sp, $sp, -32
        sw      $ra, 28($sp)
        sw      $s5, 20($sp)
        sw      $s4, 16($sp)
        sw      $s3, 12($sp)
        sw      $s2, 8($sp)
        sw      $s1, 4($sp)
        sw      $s0, 0($sp)
        addiu   $sp, $sp, -POSITION_SIZE
        move    $s0, $a0
        move    $s1, $a1
        sw      $a2, effort_left
        li      $s2, NO_LINE
        li      $s3, 0                  # the value
        move    $a0, $sp
        jal     strands_from_board
        move    $a0, $sp
        jal     count_strands
        beqz    $v0, best_return
        bgt     $v1, MOST_SAFE_LINES, best_return
        move    $s4, $v0                # the depth that sees everything
        li      $s5, 0                  # the depth
best_deepen:
        move    $a0, $sp
        move    $a1, $s0
        move    $a2, $s1
        move    $a3, $s5
        jal     try_cuts
        lw      $t0, effort_left
        bltz    $t0, best_return
        move    $s3, $v0
        ble     $v0, $s0, best_next
        move    $s2, $v1
best_next:
        bge     $s5, $s4, best_return
        sll     $s5, $s5, 1
        bnez    $s5, best_deepen
        li      $s5, 1
        j       best_deepen
best_return:
        move    $v0, $s2
        move    $v1, $s3
        addiu   $sp, $sp, POSITION_SIZE
        lw      $s0, 0($sp)
        lw      $s1, 4($sp)
        lw      $s2, 8($sp)
        lw      $s3, 12($sp)
        lw      $s4, 16($sp)
        lw      $s5, 20($sp)
        lw      $ra, 28($sp)
        addiu   $sp, $sp, 32
        jr      $ra

# count_strands: counts a position's strands.
#   in:  $a0 = the position
#   out: $v0 = all of them, $v1 = the safe lines among them
count_strands:
        li      $v0, 0
        li      $v1, 0
        addiu   $t0, $a0, POSITION_STRANDS
        lw      $t1, POSITION_END($a0)
count_next:
        beq     $t0, $t1, count_return
        addiu   $v0, $v0, 1
        lh      $t2, STRAND_LENGTH($t0)
        addiu   $t0, $t0, STRAND_SIZE
        bnez    $t2, count_next
        addiu   $v1, $v1, 1
        j       count_next
count_return:
        jr      $ra

# try_cuts: values a position by trying its strands, shortest first.
#   in:  $a0 = a position with a strand, $a1 = alpha, $a2 = beta, $a3 = depth
#   out: $v0 = the value, $v1 = a line of the best strand
try_cuts:
        addiu   $sp, $sp, -40
        sw      $ra, 36($sp)
        sw      $s7, 28($sp)
        sw      $s6, 24($sp)
        sw      $s5, 20($sp)
        sw      $s4, 16($sp)
        sw      $s3, 12($sp)
        sw      $s2, 8($sp)
        sw      $s1, 4($sp)
        sw      $s0, 0($sp)
        addiu   $sp, $sp, -POSITION_SIZE
        move    $s0, $a0
        move    $s1, $a1
        move    $s2, $a2
        move    $s3, $a3
        lw      $s4, POSITION_END($s0)  # the strand
        li      $s5, -UNBOUNDED         # the best value
        li      $s6, NO_LINE            # the best line
        li      $s7, 0                  # the sorts already tried
try_next:
        move    $a0, $s0
        move    $a1, $s4
        move    $a2, $s7
        move    $a3, $s3
        jal     next_strand
        beqz    $v0, try_return
        move    $s4, $v0
        move    $s7, $v1
        move    $a0, $s0
        jal     spend_effort
        bltz    $v0, try_return
        move    $a0, $sp
        move    $a1, $s0
        move    $a2, $s4
        jal     strands_cut
        move    $a0, $sp
        negu    $a1, $s2                # what one player gains, the other loses
        negu    $a2, $s1
        sgt     $t0, $s3, $zero
        subu    $a3, $s3, $t0           # one less deep, but not below 0
        jal     offer_value
        negu    $v0, $v0
        ble     $v0, $s5, try_next
        move    $s5, $v0
        lh      $s6, STRAND_LINE($s4)
        ble     $s5, $s1, try_next
        move    $s1, $s5
        blt     $s1, $s2, try_next
try_return:
        move    $v0, $s5
        move    $v1, $s6
        addiu   $sp, $sp, POSITION_SIZE
        lw      $s0, 0($sp)
        lw      $s1, 4($sp)
        lw      $s2, 8($sp)
        lw      $s3, 12($sp)
        lw      $s4, 16($sp)
        lw      $s5, 20($sp)
        lw      $s6, 24($sp)
        lw      $s7, 28($sp)
        lw      $ra, 36($sp)
        addiu   $sp, $sp, 40
        jr      $ra

# next_strand: finds the next strand that is worth trying.
#   in:  $a0 = the position, $a1 = the strand tried last, or the position's end
#        $a2 = the sorts already tried, $a3 = depth
#   out: $v0 = the strand, or 0; $v1 = the sorts tried, with this strand's
next_strand:
        move    $v0, $a1
        move    $v1, $a2
        addiu   $t0, $a0, POSITION_STRANDS
        li      $t1, UNBOUNDED          # the longest strand worth trying
        bnez    $a3, next_longer
        lw      $t2, POSITION_END($a0)
        addiu   $t2, $t2, -STRAND_SIZE
        lh      $t2, STRAND_LENGTH($t2)
        bge     $t2, LONG_CHAIN, next_longer
        move    $t1, $t2                # at depth 0, safe lines and short chains go first
next_longer:
        beq     $v0, $t0, next_none
        addiu   $v0, $v0, -STRAND_SIZE
        lh      $t2, STRAND_LENGTH($v0)
        beqz    $t2, next_return
        bgt     $t2, $t1, next_none
        lh      $t2, STRAND_FROM($v0)
        li      $t3, SORT_LOOP
        beq     $t2, LOOP, next_of_sort
        li      $t3, SORT_CHAIN
        beqz    $a3, next_of_sort
        bne     $t2, EDGE, next_return
        lh      $t2, STRAND_TO($v0)
        bne     $t2, EDGE, next_return
next_of_sort:
        and     $t2, $v1, $t3
        bnez    $t2, next_longer
        or      $v1, $v1, $t3
next_return:
        jr      $ra
next_none:
        li      $v0, 0
        jr      $ra

# spend_effort: pays for one cut.
#   in:  $a0 = the position to be cut
#   out: $v0 = the effort left, negative if there was not enough
spend_effort:
        lw      $t0, POSITION_END($a0)
        subu    $t0, $t0, $a0
        mul     $t0, $t0, EFFORT_PER_BYTE
        addiu   $t0, $t0, EFFORT_PER_CUT
        lw      $v0, effort_left
        subu    $v0, $v0, $t0
        sw      $v0, effort_left
        jr      $ra

# offer_value: values a position together with the boxes just offered.
#   in:  $a0 = the position, $a1 = alpha, $a2 = beta, $a3 = depth
#   out: $v0 = the value, to the player who is offered them
#
# If the rest is worth v, taking every box gives offered + v, and double-dealing
# gives offered - 2 * price - v. The better is offered - price + |v + price|.
offer_value:
        addiu   $sp, $sp, -16
        sw      $ra, 12($sp)
        sw      $s1, 4($sp)
        sw      $s0, 0($sp)
        lw      $s0, POSITION_OFFERED($a0)
        lw      $s1, POSITION_PRICE($a0)
        bne     $s1, NO_DEAL, offer_choice
        subu    $a1, $a1, $s0
        subu    $a2, $a2, $s0
        jal     position_value
        addu    $v0, $v0, $s0
        j       offer_return
offer_choice:
        subu    $s0, $s0, $s1           # the least that the value can be
        move    $v0, $s0
        subu    $t0, $a2, $s0           # beta is reached when |v + price| reaches this
        blez    $t0, offer_return
        subu    $a2, $t0, $s1
        addu    $a1, $t0, $s1
        negu    $a1, $a1
        jal     position_value
        addu    $v0, $v0, $s1
        abs     $v0, $v0
        addu    $v0, $v0, $s0
offer_return:
        lw      $s0, 0($sp)
        lw      $s1, 4($sp)
        lw      $ra, 12($sp)
        addiu   $sp, $sp, 16
        jr      $ra

# position_value: values a position, from the memo if that knows enough.
#   in:  $a0 = the position, $a1 = alpha, $a2 = beta, $a3 = depth
#   out: $v0 = the value
position_value:
        addiu   $sp, $sp, -24
        sw      $ra, 20($sp)
        sw      $s4, 16($sp)
        sw      $s3, 12($sp)
        sw      $s2, 8($sp)
        sw      $s1, 4($sp)
        sw      $s0, 0($sp)
        move    $s0, $a0
        move    $s1, $a1
        move    $s2, $a2
        move    $s3, $a3
        lw      $t0, POSITION_END($s0)
        addiu   $t1, $s0, POSITION_STRANDS
        subu    $t0, $t0, $t1
        li      $t1, STRAND_SIZE
        divu    $t0, $t1
        mflo    $v0                     # its strands
        beqz    $v0, value_return       # the game is over, and worth 0
        ble     $s3, $v0, value_recall
        move    $s3, $v0                # all depths beyond the last move are the same
value_recall:
        lw      $s4, POSITION_KEY($s0)
        addu    $s4, $s4, $s3           # each depth has a value of its own
        move    $a0, $s4
        jal     memo_recall
        beq     $v0, $v1, value_return
        bge     $v0, $s2, value_return
        move    $v0, $v1
        ble     $v0, $s1, value_return
        move    $a0, $s0
        move    $a1, $s1
        move    $a2, $s2
        move    $a3, $s3
        jal     try_cuts
        lw      $t0, effort_left
        bltz    $t0, value_return       # an unfinished value must not be remembered
        move    $s0, $v0
        move    $a0, $s4
        li      $a1, -UNBOUNDED
        ble     $s0, $s1, value_most
        move    $a1, $s0
value_most:
        li      $a2, UNBOUNDED
        bge     $s0, $s2, value_record
        move    $a2, $s0
value_record:
        jal     memo_record
        move    $v0, $s0
value_return:
        lw      $s0, 0($sp)
        lw      $s1, 4($sp)
        lw      $s2, 8($sp)
        lw      $s3, 12($sp)
        lw      $s4, 16($sp)
        lw      $ra, 20($sp)
        addiu   $sp, $sp, 24
        jr      $ra
