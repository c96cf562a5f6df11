# An animation: a square bounces round the Bitmap Display, leaving a rainbow.
#
# Try this: press Run, then Pause. Click a pixel to go back to the instruction
# that drew it, or drag the timeline to rewind the picture.
#
# phobos sets the display up from this comment. In MARS, set it by hand:
# - Unit width in pixels: 4
# - Unit height in pixels: 4
# - Display width in pixels: 512
# - Display height in pixels: 256
# - Base Address for Display: 0x10008000 ($gp)

.eqv SCREEN             0x10008000      # a word for each unit, row by row
.eqv ROW_BYTES          512             # 128 units across
.eqv SIDE               5               # of the square
.eqv LAST_X             123             # 128 - SIDE
.eqv LAST_Y             59              # 64 - SIDE
.eqv WHITE              0xffffff        # colours are 0xRRGGBB
.eqv FRAME_MS           16

        .data
rainbow: .word  0xef476f, 0xf78c3b, 0xffd166, 0x83d475, 0x06d6a0, 0x118ab2, 0x5563de, 0xa855f7

        .text
        .globl  main
main:   li      $s0, 10                 # x
        li      $s1, 20                 # y
        li      $s2, 1                  # what a frame adds to x
        li      $s3, 1                  # and to y
        li      $s4, 0                  # the frames so far

frame:  move    $a0, $s0
        move    $a1, $s1
        li      $a2, WHITE
        jal     draw_square
        li      $a0, FRAME_MS
        li      $v0, 32                 # sleep
        syscall

        addi    $s4, $s4, 1
        srl     $t0, $s4, 4             # a new colour every 16 frames
        andi    $t0, $t0, 7
        sll     $t0, $t0, 2
        lw      $a2, rainbow($t0)
        move    $a0, $s0
        move    $a1, $s1
        jal     draw_square             # the trail

        add     $s0, $s0, $s2
        beqz    $s0, turn_x
        blt     $s0, LAST_X, move_y
turn_x: neg     $s2, $s2
move_y: add     $s1, $s1, $s3
        beqz    $s1, turn_y
        blt     $s1, LAST_Y, frame
turn_y: neg     $s3, $s3
        j       frame

# draw_square: fills SIDE by SIDE units.
#   in:  $a0 = x and $a1 = y of the top left corner, $a2 = the colour
draw_square:
        mul     $t0, $a1, ROW_BYTES
        sll     $t1, $a0, 2
        add     $t0, $t0, $t1
        addi    $t0, $t0, SCREEN        # the address of the row's first unit
        li      $t1, SIDE               # the rows that are left
row:    move    $t2, $t0
        li      $t3, SIDE               # the units that are left in this one
unit:   sw      $a2, 0($t2)
        addi    $t2, $t2, 4
        addi    $t3, $t3, -1
        bgtz    $t3, unit
        addi    $t0, $t0, ROW_BYTES
        addi    $t1, $t1, -1
        bgtz    $t1, row
        jr      $ra
