# A function uses $s0 without saving it, and happens to leave the 0 that it started with.
main:   li      $a0, 3
        jal     wait
        li      $v0, 10
        syscall
wait:   move    $s0, $a0
again:  addi    $s0, $s0, -1
        bnez    $s0, again
        jr      $ra                     # <- saved-register
