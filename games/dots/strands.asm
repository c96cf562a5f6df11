# Making positions, which strands.inc describes: from the board, and from
# another position by cutting a strand.

.include "board.inc"
.include "strands.inc"

.eqv SCRAMBLE           0x9e3779b1      # 2^32 divided by the golden ratio, made odd

# Copies a strand. Overwrites $t7, $t8 and $t9.
.macro copy_strand(%to, %from)
        lw      $t7, 0(%from)
        lw      $t8, 4(%from)
        lw      $t9, 8(%from)
        sw      $t7, 0(%to)
        sw      $t8, 4(%to)
        sw      $t9, 8(%to)
.end_macro

        .text
        .globl  strands_from_board, strands_cut

# strands_from_board: makes the position that is left when every box that can
# be taken now has been taken.
#   in:  $a0 = address of POSITION_SIZE bytes to hold it
strands_from_board:
        addiu   $sp, $sp, -16
        sw      $ra, 12($sp)
        sw      $s2, 8($sp)
        sw      $s1, 4($sp)
        sw      $s0, 0($sp)
        move    $s0, $a0
        sw      $zero, POSITION_KEY($s0)
        addiu   $t0, $s0, POSITION_STRANDS
        sw      $t0, POSITION_END($s0)
        jal     board_free_lines
        move    $s1, $v0
        move    $s2, $v1
from_line:
        beq     $s1, $s2, from_lines_added
        move    $a0, $s0
        lhu     $a1, 0($s1)
        jal     add_line
        addiu   $s1, $s1, 2
        j       from_line
from_lines_added:
        li      $s1, 0                  # the cell; boxes are in even ones
from_box:
        move    $a0, $s1
        jal     board_open_sides
        beqz    $v0, from_next
        bgt     $v0, 2, from_next
        move    $a0, $s0
        move    $a1, $s1
        jal     settle
from_next:
        addiu   $s1, $s1, 2
        blt     $s1, GRID_CELLS, from_box
        lw      $s0, 0($sp)
        lw      $s1, 4($sp)
        lw      $s2, 8($sp)
        lw      $ra, 12($sp)
        addiu   $sp, $sp, 16
        jr      $ra

# strands_cut: makes the position that is left when a strand has been cut and
# its boxes are gone.
#   in:  $a0 = address of POSITION_SIZE bytes to hold it
#        $a1 = the position before, $a2 = the strand
strands_cut:
        addiu   $sp, $sp, -16
        sw      $ra, 12($sp)
        sw      $s2, 8($sp)
        sw      $s1, 4($sp)
        sw      $s0, 0($sp)
        move    $s0, $a0
        move    $s1, $a2
        lw      $t0, POSITION_KEY($a1)
        lw      $t1, STRAND_KEY($s1)
        xor     $t0, $t0, $t1
        sw      $t0, POSITION_KEY($s0)
        addiu   $t0, $s0, POSITION_STRANDS # to
        addiu   $t1, $a1, POSITION_STRANDS # from
        lw      $t2, POSITION_END($a1)
cut_copy:
        beq     $t1, $s1, cut_copied
        copy_strand($t0, $t1)
        addiu   $t0, $t0, STRAND_SIZE
cut_copied:
        addiu   $t1, $t1, STRAND_SIZE
        bne     $t1, $t2, cut_copy
        sw      $t0, POSITION_END($s0)
        lh      $s2, STRAND_LENGTH($s1) # boxes offered
        lh      $a1, STRAND_FROM($s1)
        li      $t0, LOOP_PRICE
        beq     $a1, LOOP, cut_return
        jal     settle
        addu    $s2, $s2, $v0
        move    $a0, $s0
        lh      $a1, STRAND_TO($s1)
        jal     settle
        addu    $s2, $s2, $v0
        li      $t0, CHAIN_PRICE
        bge     $s2, LONG_CHAIN, cut_return
        li      $t0, NO_DEAL
cut_return:
        sw      $s2, POSITION_OFFERED($s0)
        sw      $t0, POSITION_PRICE($s0)
        lw      $s0, 0($sp)
        lw      $s1, 4($sp)
        lw      $s2, 8($sp)
        lw      $ra, 12($sp)
        addiu   $sp, $sp, 16
        jr      $ra

# add_line: adds a free line to a position, as a strand of length 0.
#   in:  $a0 = the position, $a1 = the line
add_line:
        addiu   $sp, $sp, -16
        sw      $ra, 12($sp)
        sw      $s1, 4($sp)
        sw      $s0, 0($sp)
        lw      $s0, POSITION_END($a0)  # the new strand
        addiu   $t0, $s0, STRAND_SIZE
        sw      $t0, POSITION_END($a0)
        sh      $zero, STRAND_LENGTH($s0)
        sh      $a1, STRAND_LINE($s0)
        mul     $t0, $a1, SCRAMBLE      # the line's key: its number, well stirred
        srl     $t1, $t0, 15
        xor     $t0, $t0, $t1
        mul     $t0, $t0, SCRAMBLE
        srl     $t1, $t0, 13
        xor     $t0, $t0, $t1
        sw      $t0, STRAND_KEY($s0)
        lw      $t1, POSITION_KEY($a0)
        xor     $t1, $t1, $t0
        sw      $t1, POSITION_KEY($a0)
        move    $a0, $a1
        jal     board_boxes
        move    $s1, $v1
        move    $a0, $v0
        jal     box_or_edge
        sh      $v0, STRAND_FROM($s0)
        move    $a0, $s1
        jal     box_or_edge
        sh      $v0, STRAND_TO($s0)
        lw      $s0, 0($sp)
        lw      $s1, 4($sp)
        lw      $ra, 12($sp)
        addiu   $sp, $sp, 16
        jr      $ra

# box_or_edge: names a box as the end of a strand.
#   in:  $a0 = the box
#   out: $v0 = the box, or EDGE if it is outside the board
box_or_edge:
        addiu   $sp, $sp, -8
        sw      $ra, 4($sp)
        sw      $s0, 0($sp)
        move    $s0, $a0
        jal     board_open_sides
        bne     $v0, OUTSIDE, edge_return
        li      $s0, EDGE
edge_return:
        move    $v0, $s0
        lw      $s0, 0($sp)
        lw      $ra, 4($sp)
        addiu   $sp, $sp, 8
        jr      $ra

# settle: deals with a box that may no longer be a junction. If two strands end
# there, it joins them into one. If only one does, the box is taken and so is
# that strand, which may unsettle the junction at its far end.
#   in:  $a0 = the position, $a1 = the box, or EDGE
#   out: $v0 = boxes taken
settle:
        addiu   $sp, $sp, -16
        sw      $ra, 12($sp)
        sw      $s2, 8($sp)
        sw      $s1, 4($sp)
        sw      $s0, 0($sp)
        move    $s0, $a0
        move    $s1, $a1
        li      $s2, 0                  # boxes taken
settle_box:
        beq     $s1, EDGE, settle_return
        move    $a0, $s0
        move    $a1, $s1
        jal     find_strands
        beqz    $v1, settle_return
        bnez    $v0, settle_join
        lh      $t0, STRAND_LENGTH($v1)
        addu    $s2, $s2, $t0
        addiu   $s2, $s2, 1
        lh      $t0, STRAND_FROM($v1)
        lh      $t1, STRAND_TO($v1)
        addu    $t0, $t0, $t1
        subu    $s1, $t0, $s1           # the far end
        lw      $t0, POSITION_KEY($s0)
        lw      $t1, STRAND_KEY($v1)
        xor     $t0, $t0, $t1
        sw      $t0, POSITION_KEY($s0)
        move    $a0, $s0
        move    $a1, $v1
        jal     remove_strand
        j       settle_box
settle_join:
        move    $a0, $s0
        move    $a1, $s1
        move    $a2, $v0
        move    $a3, $v1
        jal     join_strands
settle_return:
        move    $v0, $s2
        lw      $s0, 0($sp)
        lw      $s1, 4($sp)
        lw      $s2, 8($sp)
        lw      $ra, 12($sp)
        addiu   $sp, $sp, 16
        jr      $ra

# find_strands: finds the strands that end at a box, unless it is a junction.
#   in:  $a0 = the position, $a1 = the box
#   out: $v0, $v1 = with two ends there: their strands, in order (perhaps the same)
#                   with one end: 0 and its strand
#                   with none, or more than two: 0 and 0
find_strands:
        li      $v0, 0
        li      $v1, 0
        addiu   $t0, $a0, POSITION_STRANDS
        lw      $t1, POSITION_END($a0)
find_next:
        beq     $t0, $t1, find_return
        lh      $t2, STRAND_FROM($t0)
        lh      $t3, STRAND_TO($t0)
        addiu   $t0, $t0, STRAND_SIZE
        beq     $t2, $a1, find_end
        bne     $t3, $a1, find_next
find_end:
        bnez    $v0, find_junction
        move    $v0, $v1
        addiu   $v1, $t0, -STRAND_SIZE
        bne     $t2, $t3, find_next
        bnez    $v0, find_junction      # both of this strand's ends are here
        move    $v0, $v1
        j       find_next
find_junction:
        li      $v0, 0
        li      $v1, 0
find_return:
        jr      $ra

# join_strands: makes one strand of two and the box where they meet, or a loop
# of one that meets itself.
#   in:  $a0 = the position, $a1 = the box, $a2, $a3 = the strands, in order
join_strands:
        addiu   $sp, $sp, -16
        sw      $ra, 12($sp)
        sw      $s1, 4($sp)
        sw      $s0, 0($sp)
        move    $s0, $a0
        move    $s1, $a2
        lh      $t0, STRAND_LENGTH($s1)
        addiu   $t0, $t0, 1
        beq     $s1, $a3, join_loop
        lh      $t1, STRAND_LENGTH($a3)
        addu    $t0, $t0, $t1
        sh      $t0, STRAND_LENGTH($s1)
        lh      $t0, STRAND_FROM($s1)
        lh      $t1, STRAND_TO($s1)
        addu    $t0, $t0, $t1
        subu    $t0, $t0, $a1           # the first strand's far end
        sh      $t0, STRAND_FROM($s1)
        lh      $t0, STRAND_FROM($a3)
        lh      $t1, STRAND_TO($a3)
        addu    $t0, $t0, $t1
        subu    $t0, $t0, $a1           # the second's
        sh      $t0, STRAND_TO($s1)
        lw      $t0, STRAND_KEY($s1)
        lw      $t1, STRAND_KEY($a3)
        xor     $t0, $t0, $t1
        sw      $t0, STRAND_KEY($s1)
        move    $a1, $a3
        jal     remove_strand
        j       join_sort
join_loop:
        sh      $t0, STRAND_LENGTH($s1)
        li      $t0, LOOP
        sh      $t0, STRAND_FROM($s1)
        sh      $t0, STRAND_TO($s1)
join_sort:
        move    $a0, $s0
        move    $a1, $s1
        jal     promote_strand
        lw      $s0, 0($sp)
        lw      $s1, 4($sp)
        lw      $ra, 12($sp)
        addiu   $sp, $sp, 16
        jr      $ra

# remove_strand: closes up a position's strands over one of them.
#   in:  $a0 = the position, $a1 = the strand
remove_strand:
        lw      $t0, POSITION_END($a0)
        addiu   $t0, $t0, -STRAND_SIZE
        sw      $t0, POSITION_END($a0)
        beq     $a1, $t0, remove_return
remove_next:
        addiu   $t1, $a1, STRAND_SIZE
        copy_strand($a1, $t1)
        move    $a1, $t1
        bne     $a1, $t0, remove_next
remove_return:
        jr      $ra

# promote_strand: moves a strand that has grown ahead of the shorter ones.
#   in:  $a0 = the position, $a1 = the strand
promote_strand:
        addiu   $a0, $a0, POSITION_STRANDS
        lh      $t0, STRAND_LENGTH($a1)
        lw      $t4, 0($a1)             # hold the strand while the others move back
        lw      $t5, 4($a1)
        lw      $t6, 8($a1)
promote_next:
        beq     $a1, $a0, promote_place
        addiu   $t1, $a1, -STRAND_SIZE
        lh      $t2, STRAND_LENGTH($t1)
        bge     $t2, $t0, promote_place
        copy_strand($a1, $t1)
        move    $a1, $t1
        j       promote_next
promote_place:
        sw      $t4, 0($a1)
        sw      $t5, 4($a1)
        sw      $t6, 8($a1)
        jr      $ra
