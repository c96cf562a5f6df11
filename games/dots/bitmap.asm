# The board in colour, on the Bitmap Display. Its settings are on top of
# main.asm. Positions and sizes here are in the display's units.

.include "board.inc"

.eqv SCREEN             0x10008000
.eqv SCREEN_SHIFT       6               # it is 64 units wide
.eqv SCREEN_ROW_BYTES   256
.eqv MARGIN             7               # above and left of the first dot, for the labels
.eqv PITCH              6               # from one dot to the next
.eqv BOX_UNITS          5               # the gap between two dots
.eqv LETTER_X           9               # the top left corners of the labels a and 1
.eqv LETTER_Y           1
.eqv DIGIT_X            2
.eqv DIGIT_Y            8
.eqv GLYPH_WIDTH        3
.eqv GLYPH_FIRST_BIT    0x4000          # of its 3 by 5
.eqv LABEL_COLOUR       0xa0a0a0
.eqv KIND_SHIFT         2               # each kind of cell has 4 colours

        .data
# The colour of each kind of cell when it holds EMPTY, HUMAN, COMPUTER and LATEST.
colours:        .word   0x000000, 0x1f4f8f, 0x8f3f14, 0x000000          # KIND_BOX
                .word   0x242424, 0x56b4ff, 0xff8c3a, 0xfff04a          # KIND_UPRIGHT
                .word   0x242424, 0x56b4ff, 0xff8c3a, 0xfff04a          # KIND_FLAT
                .word   0xffffff                                        # KIND_DOT

# The labels, in octal: each digit is a row of three units, from the top down.
letters:        .half   025755, 065656, 034443, 065556, 074647, 074644, 034553, 055755, 072227
digits:         .half   026227, 061247, 061216, 055711, 074616, 034757, 071222, 075757, 075716

        .text
        .globl  bitmap_board

# bitmap_board: draws the whole board with its column letters and row numbers.
bitmap_board:
        addiu   $sp, $sp, -24
        sw      $ra, 20($sp)
        sw      $s3, 12($sp)
        sw      $s2, 8($sp)
        sw      $s1, 4($sp)
        sw      $s0, 0($sp)
        jal     board_size
        sll     $s0, $v0, 1             # x and y of the last box
        sll     $s1, $v1, 1
        move    $a0, $v0
        move    $a1, $v1
        jal     draw_labels
        li      $s3, 0                  # y - 1
board_row:
        li      $s2, 0                  # x - 1
board_next:
        move    $a0, $s2
        move    $a1, $s3
        jal     draw_cell
        addiu   $s2, $s2, 1
        ble     $s2, $s0, board_next
        addiu   $s3, $s3, 1
        ble     $s3, $s1, board_row
        lw      $s0, 0($sp)
        lw      $s1, 4($sp)
        lw      $s2, 8($sp)
        lw      $s3, 12($sp)
        lw      $ra, 20($sp)
        addiu   $sp, $sp, 24
        jr      $ra

# draw_cell: fills a dot, a line or a box with its colour.
#   in:  $a0, $a1 = how many cells it is right of and below the first dot
draw_cell:
        addiu   $sp, $sp, -24
        sw      $ra, 20($sp)
        sw      $s3, 12($sp)
        sw      $s2, 8($sp)
        sw      $s1, 4($sp)
        sw      $s0, 0($sp)
        move    $s0, $a0
        move    $s1, $a1
        sll     $a0, $s1, GRID_SHIFT
        addu    $a0, $a0, $s0
        addiu   $a0, $a0, FIRST_DOT
        jal     board_cell
        sll     $t0, $v1, KIND_SHIFT
        addu    $t0, $t0, $v0
        sll     $t0, $t0, 2
        lw      $s2, colours($t0)
        move    $a0, $s0
        jal     cell_extent
        move    $s0, $v0                # left
        move    $s3, $v1                # width
        move    $a0, $s1
        jal     cell_extent
        move    $s1, $v1                # height
        move    $a0, $s0
        move    $a1, $v0
        jal     unit_address
        move    $a0, $v0
        move    $a1, $s3
        move    $a2, $s1
        move    $a3, $s2
        jal     fill_rectangle
        lw      $s0, 0($sp)
        lw      $s1, 4($sp)
        lw      $s2, 8($sp)
        lw      $s3, 12($sp)
        lw      $ra, 20($sp)
        addiu   $sp, $sp, 24
        jr      $ra

# cell_extent: where a cell lies on the screen, across or down.
#   in:  $a0 = how many cells it is from the first dot
#   out: $v0 = its first unit, $v1 = how many units it covers
cell_extent:
        srl     $v0, $a0, 1
        mul     $v0, $v0, PITCH
        addiu   $v0, $v0, MARGIN
        li      $v1, 1
        andi    $t0, $a0, 1
        beqz    $t0, extent_return      # in line with the dots
        addiu   $v0, $v0, 1
        li      $v1, BOX_UNITS
extent_return:
        jr      $ra

# draw_labels: draws the column letters and the row numbers.
#   in:  $a0 = columns, $a1 = rows
draw_labels:
        addiu   $sp, $sp, -16
        sw      $ra, 12($sp)
        sw      $s1, 4($sp)
        sw      $s0, 0($sp)
        move    $s0, $a0
        move    $s1, $a1
labels_column:
        addiu   $s0, $s0, -1
        mul     $a0, $s0, PITCH
        addiu   $a0, $a0, LETTER_X
        li      $a1, LETTER_Y
        sll     $t0, $s0, 1
        lhu     $a2, letters($t0)
        jal     draw_glyph
        bnez    $s0, labels_column
labels_row:
        addiu   $s1, $s1, -1
        li      $a0, DIGIT_X
        mul     $a1, $s1, PITCH
        addiu   $a1, $a1, DIGIT_Y
        sll     $t0, $s1, 1
        lhu     $a2, digits($t0)
        jal     draw_glyph
        bnez    $s1, labels_row
        lw      $s0, 0($sp)
        lw      $s1, 4($sp)
        lw      $ra, 12($sp)
        addiu   $sp, $sp, 16
        jr      $ra

# draw_glyph: draws one label.
#   in:  $a0 = left, $a1 = top, $a2 = an entry of `letters` or `digits`
draw_glyph:
        addiu   $sp, $sp, -8
        sw      $ra, 4($sp)
        sw      $s0, 0($sp)
        move    $s0, $a2
        jal     unit_address
        li      $t0, GLYPH_FIRST_BIT
        li      $t1, LABEL_COLOUR
glyph_row:
        move    $t2, $v0                # the unit's address
        li      $t3, GLYPH_WIDTH        # units left in this row
glyph_unit:
        and     $t4, $s0, $t0
        beqz    $t4, glyph_next
        sw      $t1, 0($t2)
glyph_next:
        srl     $t0, $t0, 1
        addiu   $t2, $t2, 4
        addiu   $t3, $t3, -1
        bnez    $t3, glyph_unit
        addiu   $v0, $v0, SCREEN_ROW_BYTES
        bnez    $t0, glyph_row
        lw      $s0, 0($sp)
        lw      $ra, 4($sp)
        addiu   $sp, $sp, 8
        jr      $ra

# fill_rectangle: paints a rectangle in one colour.
#   in:  $a0 = address of its top left unit, $a1 = width, $a2 = height, $a3 = colour
fill_rectangle:
        move    $t0, $a0                # the unit's address
        move    $t1, $a1                # units left in this row
fill_unit:
        sw      $a3, 0($t0)
        addiu   $t0, $t0, 4
        addiu   $t1, $t1, -1
        bnez    $t1, fill_unit
        addiu   $a0, $a0, SCREEN_ROW_BYTES
        addiu   $a2, $a2, -1
        bnez    $a2, fill_rectangle
        jr      $ra

# unit_address: where a unit's colour is stored.
#   in:  $a0 = x, $a1 = y
#   out: $v0 = the address
unit_address:
        sll     $v0, $a1, SCREEN_SHIFT
        addu    $v0, $v0, $a0
        sll     $v0, $v0, 2
        addiu   $v0, $v0, SCREEN
        jr      $ra
