# The program arguments: a mode, `seed=N`, and the classic game's fixed secret.

.include "system.inc"
.include "classic.inc"

.eqv MODE_NAME          0               # the fields of a row of `modes`
.eqv MODE_ROUTINE       4
.eqv MODE_SIZE          8

        .data
modes:  .word   classic_name, classic_play
        .word   levels_name, levels_play
        .word   range_name, range_play
        .word   once_name, once_play
        .word   0, 0
classic_name:   .asciiz "classic"
levels_name:    .asciiz "levels"
range_name:     .asciiz "range"
once_name:      .asciiz "once"
seed_prefix:    .asciiz "seed="

        .text
        .globl  options_parse

# options_parse: reads the arguments, and lists the modes if one is wrong.
#   in:  $a0 = argument count, $a1 = address of the argument pointers
#   out: $v0 = the routine that plays the mode, or 0 after a wrong argument
#        $v1 = the fixed secret, or NO_FIXED_SECRET
options_parse:
        addiu   $sp, $sp, -24
        sw      $ra, 20($sp)
        sw      $s3, 12($sp)
        sw      $s2, 8($sp)
        sw      $s1, 4($sp)
        sw      $s0, 0($sp)
        move    $s0, $a0                # arguments left
        move    $s1, $a1                # the next one
        li      $s2, 0                  # the mode's routine, once it is named
        li      $s3, NO_FIXED_SECRET
parse_argument:
        beqz    $s0, parse_accepted
        lw      $a0, 0($s1)
        jal     apply_seed
        bnez    $v0, parse_next
        lw      $a0, 0($s1)
        bnez    $s2, parse_secret
        jal     find_mode
        move    $s2, $v0
        bnez    $s2, parse_next
        say("Unknown mode: ")
        j       parse_refused
parse_secret:
        la      $t0, classic_play
        bne     $s2, $t0, parse_unexpected
        jal     string_to_int
        beqz    $v1, parse_unexpected
        blt     $v0, CLASSIC_LOW, parse_unexpected
        bgt     $v0, CLASSIC_HIGH, parse_unexpected
        move    $s3, $v0
parse_next:
        addiu   $s0, $s0, -1
        addiu   $s1, $s1, 4
        j       parse_argument
parse_unexpected:
        say("Unexpected argument: ")
parse_refused:
        lw      $t0, 0($s1)
        say_string($t0)
        jal     list_modes
        li      $v0, 0
        j       parse_return
parse_accepted:
        move    $v0, $s2
        bnez    $v0, parse_return
        la      $v0, classic_play
parse_return:
        move    $v1, $s3
        lw      $s0, 0($sp)
        lw      $s1, 4($sp)
        lw      $s2, 8($sp)
        lw      $s3, 12($sp)
        lw      $ra, 20($sp)
        addiu   $sp, $sp, 24
        jr      $ra

# apply_seed: seeds the random numbers if the argument is `seed=N`.
#   in:  $a0 = the argument
#   out: $v0 = TRUE if it was
apply_seed:
        addiu   $sp, $sp, -8
        sw      $ra, 4($sp)
        la      $a1, seed_prefix
        jal     string_after_prefix
        beqz    $v0, seed_return
        move    $a0, $v0
        jal     string_to_int
        move    $a1, $v0
        li      $v0, FALSE
        beqz    $v1, seed_return
        li      $a0, RANDOM_STREAM
        li      $v0, SYS_SET_SEED
        syscall
        li      $v0, TRUE
seed_return:
        lw      $ra, 4($sp)
        addiu   $sp, $sp, 8
        jr      $ra

# find_mode: looks a mode up by name.
#   in:  $a0 = the name
#   out: $v0 = the routine that plays it, or 0
find_mode:
        addiu   $sp, $sp, -16
        sw      $ra, 12($sp)
        sw      $s1, 4($sp)
        sw      $s0, 0($sp)
        move    $s0, $a0
        la      $s1, modes
find_row:
        lw      $a1, MODE_NAME($s1)
        beqz    $a1, find_return        # the last row's routine is 0
        move    $a0, $s0
        jal     string_equals
        bnez    $v0, find_return
        addiu   $s1, $s1, MODE_SIZE
        j       find_row
find_return:
        lw      $v0, MODE_ROUTINE($s1)
        lw      $s0, 0($sp)
        lw      $s1, 4($sp)
        lw      $ra, 12($sp)
        addiu   $sp, $sp, 16
        jr      $ra

# list_modes: ends the current line and says which arguments there are.
list_modes:
        say("\nThe modes are:\n")
        say("  classic  three tries at 1 to 100 (the default); classic 40 fixes the secret\n")
        say("  levels   choose Beginner, Intermediate or Advance\n")
        say("  range    choose the limits, then guess until you are right\n")
        say("  once     choose the limits, then make one guess\n")
        say("Add seed=N, with a whole number N, to make a game repeatable.\n")
        jr      $ra
