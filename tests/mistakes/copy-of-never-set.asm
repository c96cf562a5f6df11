# A register that was never set is copied, saved and reloaded before it is used.
main:   move    $t1, $s3
        addi    $sp, $sp, -4
        sw      $t1, 0($sp)
        lw      $t2, 0($sp)
        sll     $t2, $t2, 2             # <- uninit-register
        li      $v0, 10
        syscall
