# A function's store lands in its caller's frame.
main:   li      $s0, 5
        jal     outer
        li      $v0, 10
        syscall
outer:  addi    $sp, $sp, -8
        sw      $s0, 0($sp)
        sw      $ra, 4($sp)
        li      $s0, 6
        jal     inner
        lw      $s0, 0($sp)
        lw      $ra, 4($sp)
        addi    $sp, $sp, 8
        jr      $ra                     # <- saved-register
inner:  addi    $sp, $sp, -4
        sb      $zero, 4($sp)
        addi    $sp, $sp, 4
        jr      $ra
