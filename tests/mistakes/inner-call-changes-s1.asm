# Only the function that does the damage is blamed.
main:   li      $s1, 1
        jal     outer
        li      $v0, 10
        syscall
outer:  addi    $sp, $sp, -4
        sw      $ra, 0($sp)
        jal     inner
        lw      $ra, 0($sp)
        addi    $sp, $sp, 4
        jr      $ra
inner:  addi    $s1, $s1, 1
        jr      $ra                     # <- saved-register
