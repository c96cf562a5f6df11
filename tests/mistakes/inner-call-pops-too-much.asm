# Only the function that moved $sp is blamed.
main:   addi    $sp, $sp, -16
        jal     outer
        li      $v0, 10
        syscall
outer:  move    $v1, $ra
        jal     inner
        jr      $v1
inner:  addi    $sp, $sp, 4
        jr      $ra                     # <- stack-pointer
