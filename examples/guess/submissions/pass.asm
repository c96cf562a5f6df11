# Sample: all is right, in other words.
# Picks a number between two limits, and gives hints until it is guessed.
        .data
ask_low:   .asciiz "Lower limit: "
ask_high:  .asciiz "Upper limit: "
ask_guess: .asciiz "Take a guess> "
too_high:  .asciiz "That is TOO HIGH!\n"
too_low:   .asciiz "Too low.\n"
correct:   .asciiz "Correct!\n"

        .text
main:   la      $a0, ask_low
        jal     ask
        move    $s0, $v0
        la      $a0, ask_high
        jal     ask
        subu    $a1, $v0, $s0
        addiu   $a1, $a1, 1             # both limits are included
        li      $a0, 0
        li      $v0, 42
        syscall
        addu    $s1, $s0, $a0           # the secret
guess:  la      $a0, ask_guess
        jal     ask
        beq     $v0, $s1, won
        la      $a0, too_high
        bgt     $v0, $s1, hint
        la      $a0, too_low
hint:   li      $v0, 4
        syscall
        j       guess
won:    la      $a0, correct
        li      $v0, 4
        syscall
        li      $v0, 10
        syscall

# ask: prints the string at $a0, and returns the number that is typed.
ask:    li      $v0, 4
        syscall
        li      $v0, 5
        syscall
        jr      $ra
