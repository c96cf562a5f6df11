# The remainder is fetched after a call that multiplies.
main:   li      $a0, 7
        li      $t0, 4
        div     $a0, $t0
        jal     square
        mfhi    $s0                     # <- stale-register
        li      $v0, 10
        syscall
square: mul     $v0, $a0, $a0
        jr      $ra
