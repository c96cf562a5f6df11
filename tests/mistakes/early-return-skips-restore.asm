# One way out of a function skips its restore.
main:   li      $s0, 9
        li      $a0, 0
        jal     work
        li      $v0, 10
        syscall
work:   move    $t0, $s0
        move    $s0, $a0
        bnez    $s0, long
        jr      $ra                     # <- saved-register
long:   move    $s0, $t0
        jr      $ra
