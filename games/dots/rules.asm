# The rules, which are the same for both players.

.include "system.inc"
.include "board.inc"

        .text
        .globl  rules_play, rules_game_over, rules_explain

# rules_play: draws a line, and gives the player each box that it completes.
#   in:  $a0 = a free line, $a1 = HUMAN or COMPUTER
#   out: $v0 = boxes completed, 0 to 2; any box earns another turn
rules_play:
        addiu   $sp, $sp, -16
        sw      $ra, 12($sp)
        sw      $s2, 8($sp)
        sw      $s1, 4($sp)
        sw      $s0, 0($sp)
        move    $s0, $a0
        move    $s1, $a1
        beq     $s1, HUMAN, play_draw
        li      $a1, LATEST
play_draw:
        jal     board_draw
        move    $a0, $s0
        jal     board_boxes
        move    $s0, $v1                # the second box
        move    $a0, $v0
        move    $a1, $s1
        jal     award_box
        move    $s2, $v0
        move    $a0, $s0
        move    $a1, $s1
        jal     award_box
        addu    $v0, $v0, $s2
        lw      $s0, 0($sp)
        lw      $s1, 4($sp)
        lw      $s2, 8($sp)
        lw      $ra, 12($sp)
        addiu   $sp, $sp, 16
        jr      $ra

# award_box: gives a box to a player if it has no open side.
#   in:  $a0 = the box, $a1 = HUMAN or COMPUTER
#   out: $v0 = boxes given, 0 or 1
award_box:
        addiu   $sp, $sp, -16
        sw      $ra, 12($sp)
        sw      $s1, 4($sp)
        sw      $s0, 0($sp)
        move    $s0, $a0
        move    $s1, $a1
        jal     board_open_sides
        seq     $v0, $v0, $zero
        beqz    $v0, award_return
        move    $a0, $s0
        move    $a1, $s1
        jal     board_claim
        move    $a0, $s1
        jal     score_add_box
        li      $v0, 1
award_return:
        lw      $s0, 0($sp)
        lw      $s1, 4($sp)
        lw      $ra, 12($sp)
        addiu   $sp, $sp, 16
        jr      $ra

# rules_game_over: whether every line is drawn, and so every box taken.
#   out: $v0 = TRUE or FALSE
rules_game_over:
        addiu   $sp, $sp, -8
        sw      $ra, 4($sp)
        jal     board_free_lines
        seq     $v0, $v0, $v1
        lw      $ra, 4($sp)
        addiu   $sp, $sp, 8
        jr      $ra

# rules_explain: prints the rules.
rules_explain:
        say("\nYou and the computer take turns to draw a line between two neighbouring dots.\n")
        say("Whoever draws the fourth side of a box scores it and must move again.\n")
        say("When every box is taken, the player with more boxes wins.\n\n")
        say("A move is a box's column, its row, and a side: t (top), b (bottom), l (left)\n")
        say("or r (right). So c4t draws the top of the box in column c, row 4.\n\n")
        say("Your boxes show Y and the computer's show C. The computer's latest lines\n")
        say("show as === and #. Type q to quit.\n\n")
        jr      $ra
