# A sketch pad: the keyboard moves a pen over the Bitmap Display.
#
# Press Run, and type:
#   w a s d   move up, left, down and right
#   c         change the colour
#   q         quit
#
# phobos sets the display up from this comment. In MARS, set it by hand, and
# connect the Keyboard and Display MMIO Simulator too:
# - Unit width in pixels: 8
# - Unit height in pixels: 8
# - Display width in pixels: 256
# - Display height in pixels: 256
# - Base Address for Display: 0x10008000 ($gp)

.eqv SCREEN             0x10008000      # a word for each unit, row by row
.eqv KEY_READY          0xffff0000      # bit 0 is set while a key waits
.eqv KEY                0xffff0004
.eqv PEN                0xffffff        # colours are 0xRRGGBB

        .data
inks:   .word   0x118ab2, 0xef476f, 0xffd166, 0x06d6a0
help:   .asciiz "w a s d move the pen, c changes the colour, q quits.\n"

        .text
        .globl  main
main:   la      $a0, help
        li      $v0, 4                  # print_string
        syscall
        li      $s0, 16                 # x
        li      $s1, 16                 # y
        li      $s2, 0                  # the ink's offset in `inks`

show:   andi    $s0, $s0, 31            # off one edge, on at the other
        andi    $s1, $s1, 31
        sll     $t0, $s1, 5             # the pen is unit y * 32 + x
        add     $t0, $t0, $s0
        sll     $t0, $t0, 2
        addi    $s3, $t0, SCREEN
        li      $t0, PEN
        sw      $t0, 0($s3)

        jal     read_key
        lw      $t0, inks($s2)
        sw      $t0, 0($s3)             # leave ink behind
        beq     $v0, 'w', up
        beq     $v0, 'a', left
        beq     $v0, 's', down
        beq     $v0, 'd', right
        beq     $v0, 'c', colour
        bne     $v0, 'q', show
        li      $v0, 10                 # exit
        syscall

up:     addi    $s1, $s1, -1
        j       show
left:   addi    $s0, $s0, -1
        j       show
down:   addi    $s1, $s1, 1
        j       show
right:  addi    $s0, $s0, 1
        j       show
colour: addi    $s2, $s2, 4
        andi    $s2, $s2, 15            # after the fourth comes the first
        j       show

# read_key: waits for a key.
#   out: $v0 = its character
read_key:
        lw      $t0, KEY_READY
        andi    $t0, $t0, 1
        bnez    $t0, pressed
        li      $a0, 10
        li      $v0, 32                 # sleep for 10 ms, and look again
        syscall
        j       read_key
pressed: lw     $v0, KEY
        jr      $ra
