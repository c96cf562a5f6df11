# The board: which lines are drawn and who owns each box. board.inc shows how
# its cells are numbered.

.include "board.inc"

        .data
columns:        .word   0
rows:           .word   0
free_count:     .word   0
free_lines:     .space  LINE_LIST_SIZE  # the lines not yet drawn, in no order
contents:       .space  GRID_CELLS      # EMPTY, HUMAN, COMPUTER or LATEST
open_sides:     .space  GRID_CELLS      # of each box; OUTSIDE for other cells

        .text
        .globl  board_create, board_draw, board_claim, board_age_lines
        .globl  board_size, board_cell, board_free_lines
        .globl  board_boxes, board_open_sides, board_fewest_sides, board_other_side

# board_create: sets up an empty board.
#   in:  $a0 = columns, $a1 = rows, each from 1 to MOST_BOXES_ACROSS
board_create:
        sw      $a0, columns
        sw      $a1, rows
        sll     $a0, $a0, 1             # x of the last box
        sll     $a1, $a1, 1             # y of the last box
        li      $t0, 0                  # the cell
        li      $t1, 0                  # lines found
create_cell:
        sb      $zero, contents($t0)
        li      $t2, OUTSIDE
        sb      $t2, open_sides($t0)
        andi    $t2, $t0, GRID_X_MASK
        addiu   $t2, $t2, -1            # x - 1, which is huge as unsigned if x = 0
        bgtu    $t2, $a0, create_next
        srl     $t3, $t0, GRID_SHIFT
        addiu   $t3, $t3, -1            # y - 1
        bgtu    $t3, $a1, create_next
        andi    $t2, $t2, 1
        andi    $t3, $t3, 1
        bne     $t2, $t3, create_line
        beqz    $t2, create_next        # a dot
        li      $t2, BOX_SIDES
        sb      $t2, open_sides($t0)
        j       create_next
create_line:
        sll     $t2, $t1, 1
        sh      $t0, free_lines($t2)
        addiu   $t1, $t1, 1
create_next:
        addiu   $t0, $t0, 1
        blt     $t0, GRID_CELLS, create_cell
        sw      $t1, free_count
        jr      $ra

# board_draw: draws a line.
#   in:  $a0 = a free line, $a1 = HUMAN or LATEST
board_draw:
        addiu   $sp, $sp, -8
        sw      $ra, 4($sp)
        sb      $a1, contents($a0)
        li      $t0, -2                 # its offset in free_lines
draw_find:
        addiu   $t0, $t0, 2
        lhu     $t1, free_lines($t0)
        bne     $t1, $a0, draw_find
        lw      $t1, free_count         # the last free line takes its place
        addiu   $t1, $t1, -1
        sw      $t1, free_count
        sll     $t1, $t1, 1
        lhu     $t1, free_lines($t1)
        sh      $t1, free_lines($t0)
        jal     board_boxes
        lbu     $t0, open_sides($v0)
        beq     $t0, OUTSIDE, draw_second
        addiu   $t0, $t0, -1
        sb      $t0, open_sides($v0)
draw_second:
        lbu     $t0, open_sides($v1)
        beq     $t0, OUTSIDE, draw_return
        addiu   $t0, $t0, -1
        sb      $t0, open_sides($v1)
draw_return:
        lw      $ra, 4($sp)
        addiu   $sp, $sp, 8
        jr      $ra

# board_claim: marks the owner of a box.
#   in:  $a0 = the box, $a1 = HUMAN or COMPUTER
board_claim:
        sb      $a1, contents($a0)
        jr      $ra

# board_age_lines: turns every LATEST line into an ordinary COMPUTER line.
board_age_lines:
        li      $t0, 0
        li      $t1, COMPUTER
age_cell:
        lbu     $t2, contents($t0)
        bne     $t2, LATEST, age_next
        sb      $t1, contents($t0)
age_next:
        addiu   $t0, $t0, 1
        blt     $t0, GRID_CELLS, age_cell
        jr      $ra

# board_size: the size in boxes.
#   out: $v0 = columns, $v1 = rows
board_size:
        lw      $v0, columns
        lw      $v1, rows
        jr      $ra

# board_cell: what a cell is and what it holds.
#   in:  $a0 = the cell
#   out: $v0 = EMPTY, HUMAN, COMPUTER or LATEST
#        $v1 = KIND_BOX, KIND_UPRIGHT, KIND_FLAT or KIND_DOT
board_cell:
        lbu     $v0, contents($a0)
        andi    $v1, $a0, 1             # KIND_UPRIGHT if x is odd
        andi    $t0, $a0, GRID_WIDTH
        beqz    $t0, cell_return
        ori     $v1, $v1, KIND_FLAT     # y is odd; both together make KIND_DOT
cell_return:
        jr      $ra

# board_free_lines: the lines that are not yet drawn.
#   out: $v0 = address of an array of halfwords, $v1 = address of its end;
#        valid until the next board_draw
board_free_lines:
        la      $v0, free_lines
        lw      $t0, free_count
        sll     $t0, $t0, 1
        addu    $v1, $v0, $t0
        jr      $ra

# board_boxes: the boxes on the two sides of a line. One may be outside.
#   in:  $a0 = the line
#   out: $v0 = the box above or to the left, $v1 = the box below or to the right
board_boxes:
        andi    $t0, $a0, 1             # an upright line's boxes are one cell away
        bnez    $t0, boxes_found
        li      $t0, GRID_WIDTH
boxes_found:
        subu    $v0, $a0, $t0
        addu    $v1, $a0, $t0
        jr      $ra

# board_open_sides: how many sides of a box are not yet drawn.
#   in:  $a0 = any cell
#   out: $v0 = 0 to 4, or OUTSIDE if the cell is not a box on the board
board_open_sides:
        lbu     $v0, open_sides($a0)
        jr      $ra

# board_fewest_sides: finds the more nearly finished of a line's two boxes.
#   in:  $a0 = the line
#   out: $v0 = its open sides, $v1 = the box
board_fewest_sides:
        addiu   $sp, $sp, -8
        sw      $ra, 4($sp)
        jal     board_boxes
        move    $t0, $v0
        lbu     $t1, open_sides($t0)
        lbu     $v0, open_sides($v1)
        ble     $v0, $t1, fewest_return
        move    $v0, $t1
        move    $v1, $t0
fewest_return:
        lw      $ra, 4($sp)
        addiu   $sp, $sp, 8
        jr      $ra

# board_other_side: follows a chain through a box that has two open sides.
#   in:  $a0 = the box, $a1 = one of its open sides
#   out: $v0 = the other
board_other_side:
        addiu   $v0, $a0, -GRID_WIDTH
        lbu     $t0, contents($v0)
        bne     $t0, EMPTY, other_left
        bne     $v0, $a1, other_return
other_left:
        addiu   $v0, $a0, -1
        lbu     $t0, contents($v0)
        bne     $t0, EMPTY, other_right
        bne     $v0, $a1, other_return
other_right:
        addiu   $v0, $a0, 1
        lbu     $t0, contents($v0)
        bne     $t0, EMPTY, other_bottom
        bne     $v0, $a1, other_return
other_bottom:
        addiu   $v0, $a0, GRID_WIDTH
other_return:
        jr      $ra
