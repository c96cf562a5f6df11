# No finding: the three-operand div traps, and the handler goes on.
        .ktext  0x80000180
        mfc0    $k0, $14
        addi    $k0, $k0, 4
        mtc0    $k0, $14
        eret
        .text
main:   li      $t0, 1
        div     $t0, $t0, $zero
        li      $v0, 10
        syscall
