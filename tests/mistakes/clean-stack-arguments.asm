# No finding: an argument is passed on the stack, and a frame pointer is kept.
main:   li      $t0, 5
        addi    $sp, $sp, -4
        sw      $t0, 0($sp)
        jal     work
        addi    $sp, $sp, 4
        li      $v0, 10
        syscall
work:   addi    $sp, $sp, -4
        sw      $fp, 0($sp)
        move    $fp, $sp
        lw      $t0, 4($fp)
        addi    $v0, $t0, 1
        move    $sp, $fp
        lw      $fp, 0($sp)
        addi    $sp, $sp, 4
        jr      $ra
