# A local is stored with sb and loaded with lw.
main:   addi    $sp, $sp, -4
        li      $t0, 1
        sb      $t0, 0($sp)
        lw      $t1, 0($sp)
        addi    $t1, $t1, 1             # <- uninit-memory
        li      $v0, 10
        syscall
