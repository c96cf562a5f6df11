# The board as text:
#
#       a   b   c
#     +---+===+   +
#   1 | Y | C #
#     +---+---+   +

.include "system.inc"
.include "board.inc"

.eqv PICTURE_SHIFT      2               # a picture takes 4 bytes, with its zero byte
.eqv KIND_SHIFT         2               # each kind of cell has 4 pictures
.eqv MARGIN             4               # characters before the first dot
.eqv ROW_NUMBER         2               # where in the margin the row's number goes
.eqv TEXT_SIZE          44              # the margin, 10 dots, 9 lines, "\n" and a zero byte

        .data
# How each kind of cell looks when it holds EMPTY, HUMAN, COMPUTER and LATEST.
pictures:       .ascii  "   \0",   " Y \0",   " C \0",   "   \0"        # KIND_BOX
                .ascii  " \0\0\0", "|\0\0\0", "|\0\0\0", "#\0\0\0"      # KIND_UPRIGHT
                .ascii  "   \0",   "---\0",   "---\0",   "===\0"        # KIND_FLAT
                .ascii  "+\0\0\0"                                       # KIND_DOT
text:           .byte   ' ':TEXT_SIZE   # the row being put together

        .text
        .globl  display_board

# display_board: prints the board with its column letters and row numbers.
display_board:
        addiu   $sp, $sp, -16
        sw      $ra, 12($sp)
        sw      $s2, 8($sp)
        sw      $s1, 4($sp)
        sw      $s0, 0($sp)
        jal     board_size
        move    $s0, $v0                # columns
        sll     $s1, $v1, 1
        addiu   $s1, $s1, 1             # y of the last row of dots
        move    $a0, $s0
        jal     print_letters
        li      $s2, 1                  # y
board_row:
        move    $a0, $s2
        move    $a1, $s0
        jal     print_row
        addiu   $s2, $s2, 1
        ble     $s2, $s1, board_row
        lw      $s0, 0($sp)
        lw      $s1, 4($sp)
        lw      $s2, 8($sp)
        lw      $ra, 12($sp)
        addiu   $sp, $sp, 16
        jr      $ra

# print_letters: prints the line of column letters.
#   in:  $a0 = columns
print_letters:
        li      $t0, 'a'
        addu    $t1, $t0, $a0           # the letter after the last
        say("   ")
letters_next:
        say("   ")
        print(SYS_PRINT_CHAR, $t0)
        addiu   $t0, $t0, 1
        blt     $t0, $t1, letters_next
        say("\n")
        jr      $ra

# print_row: prints one row of the grid, without spaces at its end.
#   in:  $a0 = y, $a1 = columns
print_row:
        addiu   $sp, $sp, -16
        sw      $ra, 12($sp)
        sw      $s2, 8($sp)
        sw      $s1, 4($sp)
        sw      $s0, 0($sp)
        la      $s2, text
        li      $t0, ' '
        andi    $t1, $a0, 1
        bnez    $t1, row_margin         # only rows of boxes have a number
        srl     $t0, $a0, 1
        addiu   $t0, $t0, '0'
row_margin:
        sb      $t0, ROW_NUMBER($s2)
        addiu   $s2, $s2, MARGIN        # the end of the text so far
        sll     $s0, $a0, GRID_SHIFT
        addiu   $s0, $s0, 1             # the cell
        sll     $t0, $a1, 1
        addu    $s1, $s0, $t0           # the row's last cell
row_cell:
        move    $a0, $s0
        move    $a1, $s2
        jal     append_picture
        move    $s2, $v0
        addiu   $s0, $s0, 1
        ble     $s0, $s1, row_cell
row_trim:
        addiu   $s2, $s2, -1            # a dot or the row's number stops this
        lbu     $t0, 0($s2)
        beq     $t0, ' ', row_trim
        sb      $zero, 1($s2)
        la      $t0, text
        print(SYS_PRINT_STRING, $t0)
        say("\n")
        li      $t0, ' '
        sb      $t0, 1($s2)             # the zero byte may have been in the margin
        lw      $s0, 0($sp)
        lw      $s1, 4($sp)
        lw      $s2, 8($sp)
        lw      $ra, 12($sp)
        addiu   $sp, $sp, 16
        jr      $ra

# append_picture: adds a cell's picture to the text.
#   in:  $a0 = the cell, $a1 = the end of the text
#   out: $v0 = its new end
append_picture:
        addiu   $sp, $sp, -8
        sw      $ra, 4($sp)
        sw      $s0, 0($sp)
        move    $s0, $a1
        jal     board_cell
        sll     $t0, $v1, KIND_SHIFT
        addu    $t0, $t0, $v0
        sll     $t0, $t0, PICTURE_SHIFT
        move    $v0, $s0
append_next:
        lbu     $t1, pictures($t0)
        beqz    $t1, append_return
        sb      $t1, 0($v0)
        addiu   $t0, $t0, 1
        addiu   $v0, $v0, 1
        j       append_next
append_return:
        lw      $s0, 0($sp)
        lw      $ra, 4($sp)
        addiu   $sp, $sp, 8
        jr      $ra
