# The course of a game: the players take turns until every box is taken.

.include "system.inc"
.include "board.inc"
.include "move.inc"

        .text
        .globl  game_play

# game_play: plays on the empty board until it is full or the human quits.
game_play:
        addiu   $sp, $sp, -8
        sw      $ra, 4($sp)
        jal     show_board
        say("Move by column, row and side (t, b, l, r), such as a1t; ? for rules, q to quit.\n")
play_move:
        jal     move_ask
        beq     $v0, MOVE_QUIT, play_quit
        move    $a0, $v0
        jal     play_round
        say("\n")
        jal     show_board
        jal     rules_game_over
        bnez    $v0, play_finished
        jal     score_show
        j       play_move
play_finished:
        jal     score_show_result
        j       play_return
play_quit:
        say("Thanks for playing.\n")
play_return:
        lw      $ra, 4($sp)
        addiu   $sp, $sp, 8
        jr      $ra

# play_round: draws the human's line and, unless that earns another turn, lets
# the computer reply.
#   in:  $a0 = the line
play_round:
        addiu   $sp, $sp, -8
        sw      $ra, 4($sp)
        sw      $s0, 0($sp)
        li      $a1, HUMAN
        jal     rules_play
        move    $s0, $v0                # boxes completed
        jal     rules_game_over
        bnez    $v0, round_return
        beq     $s0, 1, round_one_box
        beq     $s0, 2, round_two_boxes
        say("\n")
        jal     computer_turn
        j       round_return
round_one_box:
        say("\nYou completed a box, so you move again.\n")
        j       round_return
round_two_boxes:
        say("\nYou completed two boxes, so you move again.\n")
round_return:
        lw      $s0, 0($sp)
        lw      $ra, 4($sp)
        addiu   $sp, $sp, 8
        jr      $ra

# computer_turn: draws the computer's lines, until one completes no box or the
# game is over.
computer_turn:
        addiu   $sp, $sp, -8
        sw      $ra, 4($sp)
        sw      $s0, 0($sp)
        jal     board_age_lines
turn_line:
        jal     options_level
        move    $a0, $v0
        jal     strategy_choose
        move    $s0, $v0
        say("Computer plays ")
        move    $a0, $s0
        jal     move_print
        say("\n")
        move    $a0, $s0
        li      $a1, COMPUTER
        jal     rules_play
        beqz    $v0, turn_return
        jal     rules_game_over
        beqz    $v0, turn_line
turn_return:
        lw      $s0, 0($sp)
        lw      $ra, 4($sp)
        addiu   $sp, $sp, 8
        jr      $ra

# show_board: shows the board as text, and in colour if that was asked for.
show_board:
        addiu   $sp, $sp, -8
        sw      $ra, 4($sp)
        jal     display_board
        jal     options_bitmap
        beqz    $v0, show_return
        jal     bitmap_board
show_return:
        lw      $ra, 4($sp)
        addiu   $sp, $sp, 8
        jr      $ra
