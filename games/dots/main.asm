# Dots and Boxes, you against the computer.
#
#   phobos run games/dots -- [COLUMNSxROWS] [easy|normal|hard] [seed=N] [bitmap]
#   java -jar Mars.jar p games/dots/main.asm pa [the same arguments]
#
# With the argument `bitmap` the board is also drawn on the Bitmap Display:
# - Unit width in pixels: 8
# - Unit height in pixels: 8
# - Display width in pixels: 512
# - Display height in pixels: 512
# - Base Address for Display: 0x10008000 ($gp)
#
# The game:
#   options.asm   the program arguments
#   game.asm      whose turn it is
#   board.asm     which lines are drawn and who owns each box
#   rules.asm     what drawing a line does
#   score.asm     the score and the result
#   input.asm     reading a line of keys
#   move.asm      moves as people write them, such as c4t
#   display.asm   the board as text
#   bitmap.asm    the board in colour
#   strings.asm   matching words and numbers
#
# The computer player:
#   strategy.asm  which line to draw, at each level
#   capture.asm   taking boxes, or declining the last ones to keep control
#   search.asm    looking ahead to the end of the game
#   strands.asm   the board as chains and loops, which is what the search sees
#   memo.asm      positions that the search has already valued
#
# Every routine takes its arguments in $a0-$a3, returns its results in $v0 and
# $v1, and preserves $s0-$s7, $sp and $ra. It may overwrite any other register.

.include "system.inc"

.eqv STATUS_PLAYED      0
.eqv STATUS_USAGE       2

        .text
        .globl  main

# main: plays one game as the arguments ask, then exits.
#   in:  $a0 = argument count, $a1 = address of the argument pointers
main:
        jal     options_parse
        beqz    $v0, main_refused
        jal     options_size
        move    $a0, $v0
        move    $a1, $v1
        jal     board_create
        jal     game_play
        li      $a0, STATUS_PLAYED
        j       main_exit
main_refused:
        li      $a0, STATUS_USAGE
main_exit:
        li      $v0, SYS_EXIT
        syscall
