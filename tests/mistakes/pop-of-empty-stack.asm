# A value is popped, but none was pushed.
main:   lw      $a0, 0($sp)
        addi    $sp, $sp, 4
        li      $v0, 1
        syscall                         # <- uninit-memory
        li      $v0, 10
        syscall
