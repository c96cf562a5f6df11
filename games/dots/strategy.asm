# Which line the computer draws.
#
#   easy    takes any box, and otherwise draws at random.
#   normal  also avoids third sides, and gives away as little as it can.
#   hard    also double-deals, and searches the end of the game.

.include "system.inc"
.include "board.inc"
.include "levels.inc"
.include "strands.inc"

.eqv MOVE_EFFORT        2200000         # spent at most once in a turn

# A line is judged by the open sides of its more nearly finished box.
.eqv TAKES_BOX          1
.eqv THIRD_SIDE         2
.eqv SAFE               3               # or more

        .data
        .align  1
candidates:     .space  LINE_LIST_SIZE

        .text
        .globl  strategy_choose

# strategy_choose: chooses the computer's next line. The game must not be over.
#   in:  $a0 = LEVEL_EASY, LEVEL_NORMAL or LEVEL_HARD
#   out: $v0 = a free line
strategy_choose:
        addiu   $sp, $sp, -8
        sw      $ra, 4($sp)
        beq     $a0, LEVEL_EASY, choose_easy
        beq     $a0, LEVEL_NORMAL, choose_normal
        jal     hard_line
        j       choose_return
choose_easy:
        jal     easy_line
        j       choose_return
choose_normal:
        jal     normal_line
choose_return:
        lw      $ra, 4($sp)
        addiu   $sp, $sp, 8
        jr      $ra

# easy_line: the choice of `easy`.
#   out: $v0 = a free line
easy_line:
        addiu   $sp, $sp, -8
        sw      $ra, 4($sp)
        li      $a0, TAKES_BOX
        li      $a1, TAKES_BOX
        jal     random_line
        bne     $v0, NO_LINE, easy_return
        li      $a0, THIRD_SIDE
        li      $a1, BOX_SIDES
        jal     random_line
easy_return:
        lw      $ra, 4($sp)
        addiu   $sp, $sp, 8
        jr      $ra

# normal_line: the choice of `normal`.
#   out: $v0 = a free line
normal_line:
        addiu   $sp, $sp, -8
        sw      $ra, 4($sp)
        li      $a0, TAKES_BOX
        li      $a1, TAKES_BOX
        jal     random_line
        bne     $v0, NO_LINE, normal_return
        li      $a0, SAFE
        li      $a1, BOX_SIDES
        jal     random_line
        bne     $v0, NO_LINE, normal_return
        jal     cheapest_line
normal_return:
        lw      $ra, 4($sp)
        addiu   $sp, $sp, 8
        jr      $ra

# hard_line: the choice of `hard`. While there are safe lines it only asks the
# search for a win, which is quicker than asking for the best score, and so it
# gives boxes away early only when no safe line wins.
#   out: $v0 = a free line
hard_line:
        addiu   $sp, $sp, -8
        sw      $ra, 4($sp)
        sw      $s0, 0($sp)
        jal     capture_choose
        bne     $v0, NO_LINE, hard_return
        li      $a0, SAFE
        li      $a1, BOX_SIDES
        jal     random_line
        move    $s0, $v0                # what to draw if the search finds nothing
        li      $a0, -UNBOUNDED
        li      $a1, UNBOUNDED
        beq     $s0, NO_LINE, hard_search
        jal     score_computer_lead
        negu    $a0, $v0                # the value that would tie the game
        addiu   $a1, $a0, 1
hard_search:
        li      $a2, MOVE_EFFORT
        jal     search_best
        bne     $v0, NO_LINE, hard_found
        move    $v0, $s0
        bne     $v0, NO_LINE, hard_return
        jal     cheapest_line
hard_found:
        move    $a0, $v0
        jal     inner_line
hard_return:
        lw      $s0, 0($sp)
        lw      $ra, 4($sp)
        addiu   $sp, $sp, 8
        jr      $ra

# random_line: picks one of the free lines of some sort, each as likely.
#   in:  $a0, $a1 = the least and the most that board_fewest_sides may say of it
#   out: $v0 = the line, or NO_LINE if there is none
random_line:
        addiu   $sp, $sp, -24
        sw      $ra, 20($sp)
        sw      $s4, 16($sp)
        sw      $s3, 12($sp)
        sw      $s2, 8($sp)
        sw      $s1, 4($sp)
        sw      $s0, 0($sp)
        move    $s0, $a0
        move    $s1, $a1
        jal     board_free_lines
        move    $s2, $v0
        move    $s3, $v1
        li      $s4, 0                  # candidates found
random_try:
        lhu     $a0, 0($s2)
        jal     board_fewest_sides
        blt     $v0, $s0, random_next
        bgt     $v0, $s1, random_next
        lhu     $t0, 0($s2)
        sll     $t1, $s4, 1
        sh      $t0, candidates($t1)
        addiu   $s4, $s4, 1
random_next:
        addiu   $s2, $s2, 2
        bne     $s2, $s3, random_try
        li      $v0, NO_LINE
        beqz    $s4, random_return
        li      $a0, RANDOM_STREAM
        move    $a1, $s4
        li      $v0, SYS_RANDOM_BELOW
        syscall
        sll     $t0, $a0, 1
        lhu     $v0, candidates($t0)
random_return:
        lw      $s0, 0($sp)
        lw      $s1, 4($sp)
        lw      $s2, 8($sp)
        lw      $s3, 12($sp)
        lw      $s4, 16($sp)
        lw      $ra, 20($sp)
        addiu   $sp, $sp, 24
        jr      $ra

# cheapest_line: finds the line that gives away fewest boxes, when there are
# none to take.
#   out: $v0 = the line
cheapest_line:
        addiu   $sp, $sp, -24
        sw      $ra, 20($sp)
        sw      $s3, 12($sp)
        sw      $s2, 8($sp)
        sw      $s1, 4($sp)
        sw      $s0, 0($sp)
        addiu   $sp, $sp, -POSITION_SIZE
        move    $s0, $sp                # the position now
        addiu   $sp, $sp, -POSITION_SIZE # the position after a cut
        move    $a0, $s0
        jal     strands_from_board
        lw      $s1, POSITION_END($s0)  # the strand
        li      $s2, UNBOUNDED          # the fewest boxes
        li      $s3, NO_LINE            # the line that offers them
cheapest_next:
        addiu   $t0, $s0, POSITION_STRANDS
        beq     $s1, $t0, cheapest_return
        addiu   $s1, $s1, -STRAND_SIZE
        lh      $t0, STRAND_LENGTH($s1)
        bge     $t0, $s2, cheapest_return # the rest are longer still
        move    $a0, $sp
        move    $a1, $s0
        move    $a2, $s1
        jal     strands_cut
        lw      $t0, POSITION_OFFERED($sp)
        bge     $t0, $s2, cheapest_next
        move    $s2, $t0
        lh      $s3, STRAND_LINE($s1)
        j       cheapest_next
cheapest_return:
        move    $v0, $s3
        addiu   $sp, $sp, POSITION_SIZE
        addiu   $sp, $sp, POSITION_SIZE
        lw      $s0, 0($sp)
        lw      $s1, 4($sp)
        lw      $s2, 8($sp)
        lw      $s3, 12($sp)
        lw      $ra, 20($sp)
        addiu   $sp, $sp, 24
        jr      $ra

# inner_line: moves a line at the end of a chain one box inwards. A chain of two
# that is cut in the middle leaves the other player no way to double-deal.
#   in:  $a0 = a free line
#   out: $v0 = a line of the same strand
inner_line:
        addiu   $sp, $sp, -16
        sw      $ra, 12($sp)
        sw      $s1, 4($sp)
        sw      $s0, 0($sp)
        move    $s0, $a0
        jal     board_fewest_sides
        bne     $v0, THIRD_SIDE, inner_return
        move    $s1, $v1                # a box of the chain
        sll     $t0, $s0, 1
        subu    $a0, $t0, $s1           # the box across the line
        jal     board_open_sides
        beq     $v0, THIRD_SIDE, inner_return
        move    $a0, $s1
        move    $a1, $s0
        jal     board_other_side
        move    $s0, $v0
inner_return:
        move    $v0, $s0
        lw      $s0, 0($sp)
        lw      $s1, 4($sp)
        lw      $ra, 12($sp)
        addiu   $sp, $sp, 16
        jr      $ra
