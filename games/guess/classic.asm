# The classic mode: three tries at a number from 1 to 100, with no hints.

.include "system.inc"
.include "classic.inc"

.eqv TRIES              3
.eqv QUIT               0

        .data
tries_left:     .word   no_tries, one_try, two_tries, three_tries
no_tries:       .asciiz "You are out of guesses.\n"
one_try:        .asciiz "You have one try left.\n"
two_tries:      .asciiz "You have two tries left.\n"
three_tries:    .asciiz "You have three tries left.\n"

        .text
        .globl  classic_play

# classic_play: plays one game.
#   in:  $a0 = the secret to use, or NO_FIXED_SECRET for a random one
classic_play:
        addiu   $sp, $sp, -8
        sw      $ra, 4($sp)
        move    $a1, $a0                # a fixed secret is a range of one number
        bne     $a0, NO_FIXED_SECRET, play_generate
        li      $a0, CLASSIC_LOW
        li      $a1, CLASSIC_HIGH
play_generate:
        jal     secret_generate
        jal     greet
        jal     take_guesses
        lw      $ra, 4($sp)
        addiu   $sp, $sp, 8
        jr      $ra

# greet: asks for the player's name and says hello.
greet:
        addiu   $sp, $sp, -8
        sw      $ra, 4($sp)
        say("Welcome to the number guessing game! What is your name?\n")
        jal     input_line
        move    $t0, $v0
        say("Nice to meet you, ")
        say_string($t0)
        say("!\n")
        lw      $ra, 4($sp)
        addiu   $sp, $sp, 8
        jr      $ra

# take_guesses: asks until the player wins, loses or quits.
take_guesses:
        addiu   $sp, $sp, -8
        sw      $ra, 4($sp)
        sw      $s0, 0($sp)
        li      $s0, TRIES              # tries left
guesses_next:
        sll     $t0, $s0, 2
        lw      $t0, tries_left($t0)
        say_string($t0)
        beqz    $s0, guesses_lost
        say("Guess a number between 1 and 100 (or enter 0 to quit):\n")
        jal     input_number
        beq     $v0, QUIT, guesses_return
        blt     $v0, CLASSIC_LOW, guesses_outside
        bgt     $v0, CLASSIC_HIGH, guesses_outside
        move    $a0, $v0
        jal     secret_matches
        bnez    $v0, guesses_won
        say("Sorry, you guessed incorrectly.\n")
        addiu   $s0, $s0, -1
        j       guesses_next
guesses_outside:
        say("That isn't between 1 and 100!\n")
        j       guesses_next
guesses_won:
        jal     text_win
        j       guesses_return
guesses_lost:
        jal     text_lose
guesses_return:
        lw      $s0, 0($sp)
        lw      $ra, 4($sp)
        addiu   $sp, $sp, 8
        jr      $ra
