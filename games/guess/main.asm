# The number guessing game.
#
#   phobos run games/guess -- [MODE] [seed=N]
#   java -jar Mars.jar p games/guess/main.asm pa [MODE] [seed=N]
#
#   options.asm   the program arguments
#   classic.asm, levels.asm, range.asm, once.asm   one mode each
#   secret.asm    the secret number, which no other module can see
#   input.asm     reading lines and numbers
#   text.asm      the messages that several modes print
#   strings.asm   comparing strings and parsing numbers
#
# Every routine takes its arguments in $a0-$a3, returns its results in $v0 and
# $v1, and preserves $s0-$s7, $sp and $ra. It may overwrite any other register.

.include "system.inc"

.eqv STATUS_PLAYED      0
.eqv STATUS_USAGE       2

        .text
        .globl  main

# main: plays the mode that the arguments choose, then exits.
#   in:  $a0 = argument count, $a1 = address of the argument pointers
main:
        jal     options_parse
        beqz    $v0, main_refused
        move    $a0, $v1
        jalr    $v0
        say("Thanks for playing this incredibly fun game with me.\n")
        li      $a0, STATUS_PLAYED
        j       main_exit
main_refused:
        li      $a0, STATUS_USAGE
main_exit:
        li      $v0, SYS_EXIT
        syscall
