# A function pops before it reloads $ra, and so gets the one that its caller saved.
main:   jal     outer
        li      $v0, 10
        syscall
outer:  addi    $sp, $sp, -4
        sw      $ra, 0($sp)
        jal     inner
        lw      $ra, 0($sp)
        addi    $sp, $sp, 4
        jr      $ra
inner:  addi    $sp, $sp, -4
        sw      $ra, 0($sp)
        addi    $sp, $sp, 4
        lw      $ra, 0($sp)
        jr      $ra                     # <- return-address
