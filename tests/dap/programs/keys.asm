# Prints each key of the MMIO keyboard, up to a q.
main:   lui     $s0, 0xffff
wait:   lw      $t0, 0($s0)
        andi    $t0, $t0, 1
        beqz    $t0, wait
        lw      $a0, 4($s0)
        li      $v0, 11
        syscall
        bne     $a0, 'q', wait
        li      $v0, 10
        syscall
