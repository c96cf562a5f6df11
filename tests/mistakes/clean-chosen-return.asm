# No finding: the program sets $ra itself, and uses jal as a jump.
main:   la      $ra, back
        j       leaf
back:   jal     outer
        li      $v0, 10
        syscall
leaf:   jr      $ra
outer:  addi    $sp, $sp, -4
        sw      $ra, 0($sp)
        jal     rest
rest:   lw      $ra, 0($sp)
        addi    $sp, $sp, 4
        jr      $ra
