# Bitmap display 128x64, unit size 8, base address $gp
# Draws a blue top row, and a red dot that a and d move. q ends it.
main:   li      $t0, 0x0000ff
        move    $t1, $gp                # @start
        addi    $t2, $gp, 64
row:    sw      $t0, 0($t1)             # @row
        addi    $t1, $t1, 4
        bne     $t1, $t2, row
        addi    $s0, $gp, 140           # column 3 of row 2
        li      $s1, 0xff0000
        lui     $s2, 0xffff
draw:   sw      $s1, 0($s0)             # @draw
wait:   lw      $t0, 0($s2)             # @wait
        andi    $t0, $t0, 1
        beqz    $t0, wait
        lw      $t0, 4($s2)
        beq     $t0, 'q', end           # @got
        sw      $zero, 0($s0)
        bne     $t0, 'a', right
        addi    $s0, $s0, -4
right:  bne     $t0, 'd', draw
        addi    $s0, $s0, 4
        b       draw
end:    li      $v0, 10
        syscall
