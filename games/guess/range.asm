# The range mode: the player gives any 32-bit limits and guesses until right.

.include "system.inc"

        .text
        .globl  range_play

# range_play: plays one game.
range_play:
        addiu   $sp, $sp, -16
        sw      $ra, 12($sp)
        sw      $s1, 4($sp)
        sw      $s0, 0($sp)
        jal     text_ask_lower
        jal     input_number
        move    $s0, $v0                # lowest
range_upper:
        jal     text_ask_upper
        jal     input_number
        move    $s1, $v0                # highest
        bge     $s1, $s0, range_start
        say("The upper limit cannot be below the lower limit, ")
        say_number($s0)
        say(".\n")
        j       range_upper
range_start:
        move    $a0, $s0
        move    $a1, $s1
        jal     secret_generate
range_guess:
        move    $a0, $s0
        move    $a1, $s1
        jal     input_guess
        move    $a0, $v0
        jal     secret_try
        beqz    $v0, range_guess
        jal     text_win
        lw      $s0, 0($sp)
        lw      $s1, 4($sp)
        lw      $ra, 12($sp)
        addiu   $sp, $sp, 16
        jr      $ra
