# Stands in for games/dots/main.asm, to start a game from a given position: it
# draws the lines that are typed, up to a `q`, and then the game goes on as usual.

.include "../../games/dots/system.inc"
.include "../../games/dots/board.inc"
.include "../../games/dots/move.inc"

        .text
        .globl  main
main:
        jal     options_parse
        jal     options_size
        move    $a0, $v0
        move    $a1, $v1
        jal     board_create
main_set_up:
        jal     move_ask
        beq     $v0, MOVE_QUIT, main_play
        move    $a0, $v0
        li      $a1, HUMAN
        jal     rules_play
        j       main_set_up
main_play:
        jal     game_play
        li      $a0, 0
        li      $v0, SYS_EXIT
        syscall
