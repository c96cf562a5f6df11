# main is called, though it is neither global nor first, and may return.
other:  li      $a0, 9
main:   move    $s0, $a0
        move    $s1, $v0
        move    $s2, $ra
        move    $a0, $s0
        jal     show
        move    $a0, $s1
        jal     show
        move    $a0, $s2
        jal     show
        move    $a0, $a1
        jal     show
        move    $a0, $a2
        jal     show
        move    $a0, $a3
        jal     show
        move    $a0, $v1
        jal     show
        move    $a0, $sp
        jal     show
        move    $a0, $fp
        jal     show
        move    $a0, $gp
        jal     show
        mfc0    $a0, $12
        jal     show
        li      $v0, 7
        jr      $s2
