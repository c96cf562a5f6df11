# $ra is reloaded from a slot that holds something else.
main:   jal     work
        li      $v0, 10
        syscall
work:   addi    $sp, $sp, -8
        sw      $ra, 4($sp)
        sw      $zero, 0($sp)
        lw      $ra, 0($sp)
        addi    $sp, $sp, 8
        jr      $ra                     # <- return-address
