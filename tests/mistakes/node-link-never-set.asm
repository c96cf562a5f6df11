# The link of a new list node is followed without having been stored.
main:   li      $a0, 8
        li      $v0, 9
        syscall
        li      $t0, 7
        sw      $t0, 0($v0)
        lw      $t1, 4($v0)
        bnez    $t1, main               # <- uninit-memory
        li      $v0, 10
        syscall
