# The once mode: the player gives a range and has a single guess.

.include "system.inc"

.eqv LEAST_LOWER_LIMIT  1

        .text
        .globl  once_play

# once_play: plays one game, which a bad limit ends at once.
once_play:
        addiu   $sp, $sp, -16
        sw      $ra, 12($sp)
        sw      $s1, 4($sp)
        sw      $s0, 0($sp)
        jal     text_ask_lower
        jal     input_number
        move    $s0, $v0                # lowest
        blt     $s0, LEAST_LOWER_LIMIT, once_bad_lower
        jal     text_ask_upper
        jal     input_number
        move    $s1, $v0                # highest
        ble     $s1, $s0, once_bad_upper
        move    $a0, $s0
        move    $a1, $s1
        jal     secret_generate
        move    $a0, $s0
        move    $a1, $s1
        jal     input_guess
        move    $a0, $v0
        jal     secret_try
        bnez    $v0, once_won
        jal     secret_tell
        jal     text_lose
        j       once_return
once_won:
        jal     text_win
        j       once_return
once_bad_lower:
        say("The lower limit must be at least 1.\n")
        j       once_return
once_bad_upper:
        say("The upper limit must be above the lower limit.\n")
once_return:
        lw      $s0, 0($sp)
        lw      $s1, 4($sp)
        lw      $ra, 12($sp)
        addiu   $sp, $sp, 16
        jr      $ra
