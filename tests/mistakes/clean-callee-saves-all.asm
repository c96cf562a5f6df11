# No finding: a function that restores a temporary has not changed it.
main:   li      $t0, 3
        jal     work
        addi    $a0, $t0, 1
        li      $v0, 10
        syscall
work:   addi    $sp, $sp, -8
        sw      $t0, 0($sp)
        sw      $t1, 4($sp)
        li      $t0, 9
        li      $t1, 9
        lw      $t0, 0($sp)
        lw      $t1, 4($sp)
        addi    $sp, $sp, 8
        jr      $ra
