# A recursion 100,000 deep, which at its bottom makes a list of 400,000 blocks.
main:   li      $s0, 100000
        jal     down
        li      $v0, 10
        syscall
down:   addi    $sp, $sp, -8
        sw      $ra, 4($sp)
        sw      $s0, 0($sp)
        addi    $s0, $s0, -1
        beqz    $s0, bottom
        jal     down
up:     lw      $s0, 0($sp)
        lw      $ra, 4($sp)
        addi    $sp, $sp, 8
        jr      $ra
bottom: li      $t0, 400000
        li      $t1, 0
more:   li      $a0, 8
        li      $v0, 9
        syscall
        sw      $t0, 0($v0)
        sw      $t1, 4($v0)
        move    $t1, $v0
        addi    $t0, $t0, -1
        bnez    $t0, more
        addi    $t2, $t1, 0             # @bottom
        lw      $t2, 4($t2)
        lw      $t2, 4($t2)
        j       up
