# The levels mode: the level sets the range and the number of attempts.

.include "system.inc"

.eqv LOWEST             1               # every level's range starts here
.eqv LEVEL_COUNT        3
.eqv LEVEL_NAME         0               # the fields of a row of `levels`
.eqv LEVEL_HIGHEST      4
.eqv LEVEL_ATTEMPTS     8
.eqv LEVEL_SIZE         12

        .data
levels: .word   beginner, 20, 3
        .word   intermediate, 50, 4
        .word   advance, 100, 5
beginner:       .asciiz "Beginner"
intermediate:   .asciiz "Intermediate"
advance:        .asciiz "Advance"

        .text
        .globl  levels_play

# levels_play: plays one game.
levels_play:
        addiu   $sp, $sp, -8
        sw      $ra, 4($sp)
        sw      $s0, 0($sp)
        jal     choose_level
        move    $s0, $v0
        move    $a0, $s0
        jal     make_secret
        move    $a0, $s0
        jal     take_guesses
        lw      $s0, 0($sp)
        lw      $ra, 4($sp)
        addiu   $sp, $sp, 8
        jr      $ra

# choose_level: asks for a level until the answer is one.
#   out: $v0 = address of its row in `levels`
choose_level:
        addiu   $sp, $sp, -8
        sw      $ra, 4($sp)
        jal     list_levels
choose_ask:
        say("Choose a level (1-3):\n")
        jal     input_line              # a line, so that a word is only a wrong choice
        move    $a0, $v0
        jal     string_to_int
        addiu   $t0, $v0, -1
        beqz    $v1, choose_wrong
        bltu    $t0, LEVEL_COUNT, choose_found
choose_wrong:
        say("That isn't a level! Enter 1, 2 or 3.\n")
        j       choose_ask
choose_found:
        mul     $t0, $t0, LEVEL_SIZE
        la      $v0, levels
        addu    $v0, $v0, $t0
        lw      $ra, 4($sp)
        addiu   $sp, $sp, 8
        jr      $ra

# list_levels: prints a numbered line for each level.
list_levels:
        la      $t0, levels
        li      $t1, 1                  # the level's number
list_row:
        say_number($t1)
        say(". ")
        lw      $t2, LEVEL_NAME($t0)
        say_string($t2)
        say(" (1-")
        lw      $t2, LEVEL_HIGHEST($t0)
        say_number($t2)
        say(", ")
        lw      $t2, LEVEL_ATTEMPTS($t0)
        say_number($t2)
        say(" attempts)\n")
        addiu   $t0, $t0, LEVEL_SIZE
        addiu   $t1, $t1, 1
        ble     $t1, LEVEL_COUNT, list_row
        jr      $ra

# make_secret: picks a secret in a level's range.
#   in:  $a0 = address of the level's row
make_secret:
        addiu   $sp, $sp, -8
        sw      $ra, 4($sp)
        lw      $a1, LEVEL_HIGHEST($a0)
        li      $a0, LOWEST
        jal     secret_generate
        lw      $ra, 4($sp)
        addiu   $sp, $sp, 8
        jr      $ra

# take_guesses: asks until the player is right or has used every attempt. A
# guess outside the range costs none.
#   in:  $a0 = address of the level's row
take_guesses:
        addiu   $sp, $sp, -16
        sw      $ra, 12($sp)
        sw      $s1, 4($sp)
        sw      $s0, 0($sp)
        lw      $s0, LEVEL_HIGHEST($a0)
        lw      $s1, LEVEL_ATTEMPTS($a0)
guesses_next:
        say("Attempts left: ")
        say_number($s1)
        say("\n")
        li      $a0, LOWEST
        move    $a1, $s0
        jal     input_guess
        blt     $v0, LOWEST, guesses_outside
        bgt     $v0, $s0, guesses_outside
        move    $a0, $v0
        jal     secret_try
        bnez    $v0, guesses_won
        addiu   $s1, $s1, -1
        bnez    $s1, guesses_next
        say("You are out of guesses.\n")
        jal     secret_tell
        jal     text_lose
        j       guesses_return
guesses_outside:
        say("That isn't between 1 and ")
        say_number($s0)
        say("!\n")
        j       guesses_next
guesses_won:
        jal     text_win
guesses_return:
        lw      $s0, 0($sp)
        lw      $s1, 4($sp)
        lw      $ra, 12($sp)
        addiu   $sp, $sp, 16
        jr      $ra
