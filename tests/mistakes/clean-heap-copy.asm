# No finding: a record is copied whole, with a field that was never set.
main:   li      $a0, 16
        li      $v0, 9
        syscall
        sw      $zero, 0($v0)
        lw      $t0, 0($v0)
        lw      $t1, 4($v0)
        sw      $t0, 8($v0)
        sw      $t1, 12($v0)
        lw      $a0, 8($v0)
        li      $v0, 1
        syscall
        li      $v0, 10
        syscall
