# No finding: the caller keeps a temporary on the stack, and takes both results.
main:   li      $t0, 3
        addi    $sp, $sp, -4
        sw      $t0, 0($sp)
        jal     work
        lw      $t0, 0($sp)
        addi    $sp, $sp, 4
        add     $a0, $t0, $v0
        add     $a0, $a0, $v1
        li      $v0, 1
        syscall
        li      $v0, 10
        syscall
work:   li      $t0, 9
        li      $v0, 1
        li      $v1, 2
        jr      $ra
