# The score: how many boxes each player has.

.include "system.inc"
.include "board.inc"

        .data
human_boxes:    .word   0
computer_boxes: .word   0

        .text
        .globl  score_add_box, score_computer_lead, score_show, score_show_result

# score_add_box: scores one box.
#   in:  $a0 = HUMAN or COMPUTER
score_add_box:
        la      $t0, human_boxes
        beq     $a0, HUMAN, add_box
        la      $t0, computer_boxes
add_box:
        lw      $t1, 0($t0)
        addiu   $t1, $t1, 1
        sw      $t1, 0($t0)
        jr      $ra

# score_computer_lead: how far the computer is ahead.
#   out: $v0 = its boxes less the human's
score_computer_lead:
        lw      $t0, computer_boxes
        lw      $t1, human_boxes
        subu    $v0, $t0, $t1
        jr      $ra

# score_show: prints the score so far.
score_show:
        addiu   $sp, $sp, -8
        sw      $ra, 4($sp)
        say("Score: ")
        jal     print_boxes
        lw      $ra, 4($sp)
        addiu   $sp, $sp, 8
        jr      $ra

# score_show_result: prints the final score and names the winner.
score_show_result:
        addiu   $sp, $sp, -8
        sw      $ra, 4($sp)
        say("Final score: ")
        jal     print_boxes
        jal     score_computer_lead
        bgtz    $v0, result_computer
        bltz    $v0, result_human
        say("It's a tie.\n")
        j       result_return
result_computer:
        say("The computer wins.\n")
        j       result_return
result_human:
        say("You win!\n")
result_return:
        lw      $ra, 4($sp)
        addiu   $sp, $sp, 8
        jr      $ra

# print_boxes: prints both players' boxes and ends the line.
print_boxes:
        say("you ")
        lw      $t0, human_boxes
        print(SYS_PRINT_INT, $t0)
        say(", computer ")
        lw      $t0, computer_boxes
        print(SYS_PRINT_INT, $t0)
        say("\n")
        jr      $ra
