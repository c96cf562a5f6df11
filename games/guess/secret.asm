# The secret number. Its label is not global and no routine returns it, so the
# other modules can only make a new one, try guesses against it and print it.

.include "system.inc"

        .data
secret: .word   0

        .text
        .globl  secret_generate, secret_try, secret_matches, secret_tell

# secret_generate: picks a new secret; every number in the range is as likely.
#   in:  $a0 = lowest, $a1 = highest, both included, with $a0 <= $a1
#
# The syscall for a random number below a bound cannot span more than half of
# the 32-bit numbers, so this draws random bits until they fit the range.
secret_generate:
        move    $t0, $a0
        subu    $t1, $a1, $a0           # the largest offset from the lowest, unsigned
        li      $t2, 0                  # a mask of enough bits to hold it
generate_widen:
        bgeu    $t2, $t1, generate_draw
        sll     $t2, $t2, 1
        ori     $t2, $t2, 1
        j       generate_widen
generate_draw:
        li      $a0, RANDOM_STREAM
        li      $v0, SYS_RANDOM_INT
        syscall
        and     $t3, $a0, $t2
        bgtu    $t3, $t1, generate_draw
        addu    $t3, $t3, $t0
        sw      $t3, secret
        jr      $ra

# secret_try: tries a guess, and says so if it is too high or too low.
#   in:  $a0 = the guess
#   out: $v0 = TRUE if it is right
secret_try:
        lw      $t0, secret
        bgt     $a0, $t0, try_high
        blt     $a0, $t0, try_low
        li      $v0, TRUE
        jr      $ra
try_high:
        say("Your guess is too high: it is above the secret number.\n")
        li      $v0, FALSE
        jr      $ra
try_low:
        say("Your guess is too low: it is below the secret number.\n")
        li      $v0, FALSE
        jr      $ra

# secret_matches: tries a guess without giving a hint.
#   in:  $a0 = the guess
#   out: $v0 = TRUE if it is right
secret_matches:
        lw      $t0, secret
        seq     $v0, $a0, $t0
        jr      $ra

# secret_tell: says what the secret was, for when the game is lost.
secret_tell:
        say("The secret number was ")
        lw      $t0, secret
        say_number($t0)
        say(".\n")
        jr      $ra
