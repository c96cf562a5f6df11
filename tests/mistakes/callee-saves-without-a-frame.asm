# A function saves $ra on top of its caller's, without lowering $sp.
main:   jal     outer
        li      $v0, 10
        syscall
outer:  addi    $sp, $sp, -4
        sw      $ra, 0($sp)
        jal     inner
        lw      $ra, 0($sp)
        addi    $sp, $sp, 4
        jr      $ra                     # <- return-address
inner:  sw      $ra, 0($sp)
        lw      $ra, 0($sp)
        jr      $ra
