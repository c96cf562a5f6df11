# A function overwrites $t0, and only happens to leave the value that it found.
main:   li      $t0, 0
        jal     wait
        addi    $t0, $t0, 1             # <- stale-register
        li      $v0, 10
        syscall
wait:   li      $t0, 3
loop:   addi    $t0, $t0, -1
        bnez    $t0, loop
        jr      $ra
