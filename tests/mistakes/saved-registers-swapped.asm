# Two saved registers are restored from each other's slots.
main:   li      $s0, 1
        li      $s1, 2
        jal     work
        li      $v0, 10
        syscall
work:   addi    $sp, $sp, -8
        sw      $s0, 0($sp)
        sw      $s1, 4($sp)
        li      $s0, 5
        li      $s1, 6
        lw      $s0, 4($sp)
        lw      $s1, 0($sp)
        addi    $sp, $sp, 8
        jr      $ra                     # <- saved-register
