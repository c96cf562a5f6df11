# A local is never set, and holds what an earlier call left.
main:   jal     first
        jal     second
        li      $v0, 10
        syscall
first:  addi    $sp, $sp, -4
        sw      $zero, 0($sp)
        addi    $sp, $sp, 4
        jr      $ra
second: addi    $sp, $sp, -4
        lw      $t0, 0($sp)
        addi    $v0, $t0, 1             # <- uninit-memory
        addi    $sp, $sp, 4
        jr      $ra
