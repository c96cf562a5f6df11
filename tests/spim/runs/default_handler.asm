# Each exception is printed and ignored.
main:   li      $t0, 77
        lw      $t0, 1($gp)
        jal     state
        li      $t0, 77
        sh      $t0, 1($gp)
        jal     state
        lb      $t0, 1($zero)
        jal     state
        lui     $t1, 0x1002
        sw      $t0, 0($t1)
        jal     state
        lui     $t1, 0x8000
        sw      $t0, 0($t1)
        jal     state
        lui     $t1, 0x7fff
        add     $t0, $t1, $t1
        jal     state
        break   0
        jal     state
        teq     $zero, $zero
        jal     state
        li      $v0, 10
        syscall
state:  move    $s0, $ra
        move    $a0, $t0
        jal     show
        move    $a0, $k0
        jal     show
        mfc0    $a0, $12
        jal     show
        mfc0    $a0, $13
        jal     show
        mfc0    $a0, $14
        jal     show
        mfc0    $a0, $8
        jal     show
        jr      $s0
