# Taking boxes as `hard` does. It takes them in an order that saves the choice
# of a double-deal for last, then asks the search whether control is worth its
# price. There is such a choice in just two shapes, where * marks the line that
# hands the boxes back:
#
#   +---+---+             +---+---+---+---+
#   |       *             |       *       |
#   +---+---+             +---+---+---+---+
#   the end of a chain    the end of a loop

.include "board.inc"
.include "strands.inc"

.eqv DEAL_EFFORT        800000          # spent at most once in a turn

        .text
        .globl  capture_choose

# capture_choose: chooses what to do about the boxes that can be taken.
#   out: $v0 = a line that takes a box or double-deals, or NO_LINE if there is
#              no box to take
capture_choose:
        addiu   $sp, $sp, -32
        sw      $ra, 28($sp)
        sw      $s5, 20($sp)
        sw      $s4, 16($sp)
        sw      $s3, 12($sp)
        sw      $s2, 8($sp)
        sw      $s1, 4($sp)
        sw      $s0, 0($sp)
        jal     board_free_lines
        move    $s0, $v0
        move    $s1, $v1
        li      $s2, 0                  # boxes in all the shapes
        li      $s3, NO_DEAL            # the dearest shape: its price,
        li      $s4, NO_LINE            # the line that takes it,
        li      $s5, NO_LINE            # and the line that hands it back
choose_line:
        beq     $s0, $s1, choose_shapes
        lhu     $a0, 0($s0)
        jal     board_fewest_sides
        bne     $v0, 1, choose_next
        lhu     $a0, 0($s0)
        move    $a1, $v1
        jal     find_deal
        beq     $v0, NO_DEAL, choose_free_box
        addiu   $s2, $s2, CHAIN_PRICE   # the end of a loop is met from both sides
        ble     $v0, $s3, choose_next
        move    $s3, $v0
        lhu     $s4, 0($s0)
        move    $s5, $v1
choose_next:
        addiu   $s0, $s0, 2
        j       choose_line
choose_free_box:
        lhu     $v0, 0($s0)
        j       choose_return
choose_shapes:
        beqz    $s2, choose_take
        bne     $s2, $s3, choose_take   # another shape, no dearer, will be left
        move    $a0, $s3
        jal     control_pays
        beqz    $v0, choose_take
        move    $v0, $s5
        j       choose_return
choose_take:
        move    $v0, $s4
choose_return:
        lw      $s0, 0($sp)
        lw      $s1, 4($sp)
        lw      $s2, 8($sp)
        lw      $s3, 12($sp)
        lw      $s4, 16($sp)
        lw      $s5, 20($sp)
        lw      $ra, 28($sp)
        addiu   $sp, $sp, 32
        jr      $ra

# find_deal: sees whether a box that can be taken begins one of the two shapes.
#   in:  $a0 = its open side, $a1 = the box
#   out: $v0 = CHAIN_PRICE, LOOP_PRICE or NO_DEAL
#        $v1 = the line that hands the shape back
find_deal:
        addiu   $sp, $sp, -24
        sw      $ra, 20($sp)
        sw      $s3, 12($sp)
        sw      $s2, 8($sp)
        sw      $s1, 4($sp)
        sw      $s0, 0($sp)
        move    $s0, $a0                # the line
        move    $s1, $a1                # the box behind it
        li      $s2, 1                  # boxes so far
        li      $s3, NO_LINE
deal_step:
        sll     $t0, $s0, 1
        subu    $s1, $t0, $s1           # the box across the line
        move    $a0, $s1
        jal     board_open_sides
        beq     $v0, 1, deal_closed_end
        bne     $v0, 2, deal_open_end
        addiu   $s2, $s2, 1
        beq     $s2, LOOP_PRICE, deal_none # too long for either shape
        move    $a0, $s1
        move    $a1, $s0
        jal     board_other_side
        move    $s0, $v0
        bne     $s3, NO_LINE, deal_step
        move    $s3, $s0                # the line after the second box
        j       deal_step
deal_closed_end:
        addiu   $v0, $s2, 1
        beq     $v0, LOOP_PRICE, deal_return
        j       deal_none
deal_open_end:
        move    $v0, $s2
        beq     $v0, CHAIN_PRICE, deal_return
deal_none:
        li      $v0, NO_DEAL
deal_return:
        move    $v1, $s3
        lw      $s0, 0($sp)
        lw      $s1, 4($sp)
        lw      $s2, 8($sp)
        lw      $s3, 12($sp)
        lw      $ra, 20($sp)
        addiu   $sp, $sp, 24
        jr      $ra

# control_pays: whether to hand back the last boxes. If the rest is worth v to
# whoever moves next, taking them gives price + v and declining -price - v.
#   in:  $a0 = the price
#   out: $v0 = TRUE if declining is better
control_pays:
        addiu   $sp, $sp, -8
        sw      $ra, 4($sp)
        sw      $s0, 0($sp)
        negu    $s0, $a0
        addiu   $a0, $s0, -1            # the narrowest window that tells if v < -price
        move    $a1, $s0
        li      $a2, DEAL_EFFORT
        jal     search_best
        slt     $v0, $v1, $s0
        lw      $s0, 0($sp)
        lw      $ra, 4($sp)
        addiu   $sp, $sp, 8
        jr      $ra
