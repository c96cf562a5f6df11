# The damage is done two calls down.
main:   li      $t5, 3
        jal     outer
        move    $a0, $t5                # <- stale-register
        li      $v0, 1
        syscall
        li      $v0, 10
        syscall
outer:  addi    $sp, $sp, -4
        sw      $ra, 0($sp)
        jal     inner
        lw      $ra, 0($sp)
        addi    $sp, $sp, 4
        jr      $ra
inner:  li      $t5, 8
        jr      $ra
