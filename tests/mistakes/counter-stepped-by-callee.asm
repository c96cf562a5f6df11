# A function counts in the register that its caller counts in.
main:   li      $t0, 0
loop:   jal     work
        addi    $t0, $t0, 1             # <- stale-register
        blt     $t0, 10, loop
        li      $v0, 10
        syscall
work:   addi    $t0, $t0, 2
        jr      $ra
