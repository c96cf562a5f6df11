# No finding: only the byte that was stored is taken from its word.
main:   addi    $sp, $sp, -8
        li      $t0, 65
        sb      $t0, 0($sp)
        lw      $a0, 0($sp)
        andi    $t1, $a0, 0xff
        sb      $a0, 5($sp)
        lb      $t2, 5($sp)
        bne     $t1, $t2, main
        li      $v0, 11
        syscall
        li      $v0, 10
        syscall
