# Moves as people write them: a box's column and row, then a side, such as c4t.

.include "system.inc"
.include "board.inc"
.include "move.inc"

        .text
        .globl  move_ask, move_print

# move_ask: asks until the player names a free line or quits.
#   out: $v0 = the line, or MOVE_QUIT
move_ask:
        addiu   $sp, $sp, -8
        sw      $ra, 4($sp)
ask_again:
        say("Your move: ")
        jal     input_keys
        beq     $v0, INPUT_ENDED, ask_ended
        lbu     $t0, 0($v0)
        beqz    $t0, ask_parse
        lbu     $t1, 1($v0)
        bnez    $t1, ask_parse
        beq     $t0, 'q', ask_quit
        bne     $t0, '?', ask_parse
        jal     rules_explain
        j       ask_again
ask_parse:
        move    $a0, $v0
        jal     parse_move
        beq     $v0, NO_LINE, ask_again
        j       ask_return
ask_ended:
        say("\nThe input has ended.\n")
ask_quit:
        li      $v0, MOVE_QUIT
ask_return:
        lw      $ra, 4($sp)
        addiu   $sp, $sp, 8
        jr      $ra

# parse_move: reads a move, and says what is wrong with an invalid one.
#   in:  $a0 = the keys, as a string
#   out: $v0 = a free line, or NO_LINE
parse_move:
        addiu   $sp, $sp, -16
        sw      $ra, 12($sp)
        sw      $s1, 4($sp)
        sw      $s0, 0($sp)
        jal     string_skip_letter
        beqz    $v0, parse_not_a_move
        subiu   $s0, $v1, 'a'
        addiu   $s0, $s0, 1             # the column
        move    $a0, $v0
        jal     string_skip_number
        beqz    $v0, parse_not_a_move
        move    $s1, $v1                # the row
        move    $a0, $v0
        jal     string_skip_letter
        beqz    $v0, parse_not_a_move
        lbu     $t0, 0($v0)
        bnez    $t0, parse_not_a_move
        move    $a0, $s0
        move    $a1, $s1
        move    $a2, $v1
        jal     find_line
        beq     $v0, NO_LINE, parse_return
        move    $s0, $v0                # the line
        move    $a0, $s0
        jal     board_cell
        bne     $v0, EMPTY, parse_drawn
        move    $v0, $s0
        j       parse_return
parse_drawn:
        say("That line is already drawn.\n")
        li      $v0, NO_LINE
        j       parse_return
parse_not_a_move:
        say("That is not a move. Type column, row and side, such as a1t, or ? for rules.\n")
        li      $v0, NO_LINE
parse_return:
        lw      $s0, 0($sp)
        lw      $s1, 4($sp)
        lw      $ra, 12($sp)
        addiu   $sp, $sp, 16
        jr      $ra

# find_line: finds a side of a box, or says which part of it does not exist.
#   in:  $a0 = column, $a1 = row, both counted from 1; $a2 = the side's letter
#   out: $v0 = the line, or NO_LINE
find_line:
        addiu   $sp, $sp, -16
        sw      $ra, 12($sp)
        sw      $s2, 8($sp)
        sw      $s1, 4($sp)
        sw      $s0, 0($sp)
        move    $s0, $a0
        move    $s1, $a1
        move    $s2, $a2
        jal     board_size
        bgt     $s0, $v0, find_no_column
        blez    $s1, find_no_row
        bgt     $s1, $v1, find_no_row
        sll     $t0, $s1, GRID_SHIFT
        addu    $t0, $t0, $s0
        sll     $t0, $t0, 1             # the box
        addiu   $v0, $t0, -GRID_WIDTH
        beq     $s2, 't', find_return
        addiu   $v0, $t0, GRID_WIDTH
        beq     $s2, 'b', find_return
        addiu   $v0, $t0, -1
        beq     $s2, 'l', find_return
        addiu   $v0, $t0, 1
        beq     $s2, 'r', find_return
        say("No such side. The sides are t (top), b (bottom), l (left) and r (right).\n")
        j       find_nothing
find_no_column:
        addiu   $t0, $v0, 'a'
        addiu   $t0, $t0, -1
        say("No such column. The columns are a to ")
        print(SYS_PRINT_CHAR, $t0)
        say(".\n")
        j       find_nothing
find_no_row:
        say("No such row. The rows are 1 to ")
        print(SYS_PRINT_INT, $v1)
        say(".\n")
find_nothing:
        li      $v0, NO_LINE
find_return:
        lw      $s0, 0($sp)
        lw      $s1, 4($sp)
        lw      $s2, 8($sp)
        lw      $ra, 12($sp)
        addiu   $sp, $sp, 16
        jr      $ra

# move_print: prints a line as a move: the top or left of a box, or else, on
# the far edges of the board, the bottom or right of one.
#   in:  $a0 = the line
move_print:
        addiu   $sp, $sp, -16
        sw      $ra, 12($sp)
        sw      $s1, 4($sp)
        sw      $s0, 0($sp)
        move    $s0, $a0
        jal     board_boxes
        move    $s1, $v1                # the box that names the line
        move    $a0, $s1
        jal     board_open_sides
        bne     $v0, OUTSIDE, print_box
        sll     $t0, $s0, 1
        subu    $s1, $t0, $s1           # the box across the line
print_box:
        andi    $t0, $s1, GRID_X_MASK
        srl     $t0, $t0, 1             # the column
        addiu   $t0, $t0, 'a'
        addiu   $t0, $t0, -1
        print(SYS_PRINT_CHAR, $t0)
        srl     $t0, $s1, GRID_SHIFT
        srl     $t0, $t0, 1             # the row
        print(SYS_PRINT_INT, $t0)
        subu    $t0, $s0, $s1           # from the box to the line
        li      $t1, 't'
        beq     $t0, -GRID_WIDTH, print_side
        li      $t1, 'b'
        beq     $t0, GRID_WIDTH, print_side
        li      $t1, 'l'
        bltz    $t0, print_side
        li      $t1, 'r'
print_side:
        print(SYS_PRINT_CHAR, $t1)
        lw      $s0, 0($sp)
        lw      $s1, 4($sp)
        lw      $ra, 12($sp)
        addiu   $sp, $sp, 16
        jr      $ra
