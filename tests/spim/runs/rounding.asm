# round.w adds a half and drops the fraction.
# input: 2.5\n-2.7\n0.4\n-0.5\n
main:   li      $s0, 4
again:  li      $v0, 6
        syscall
        round.w.s $f2, $f0
        mfc1    $a0, $f2
        jal     show
        cvt.w.s $f2, $f0
        mfc1    $a0, $f2
        jal     show
        addiu   $s0, $s0, -1
        bgtz    $s0, again
        li      $v0, 10
        syscall
