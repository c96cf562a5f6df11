# The program's handler replaces the default one.
main:   li      $t0, 77
        lw      $t0, 1($gp)
        li      $t0, 77
        sh      $t0, 1($gp)
        lb      $t0, 1($zero)
        lui     $t1, 0x1002
        sw      $t0, 0($t1)
        lui     $t1, 0x8000
        sw      $t0, 0($t1)
        lui     $t1, 0x7fff
        add     $t0, $t1, $t1
        break   0
        teq     $zero, $zero
        li      $v0, 10
        syscall
        .ktext  0x80000180
        la      $k1, show
        mfc0    $a0, $13
        jalr    $k1
        mfc0    $a0, $12
        jalr    $k1
        mfc0    $a0, $8
        jalr    $k1
        mfc0    $k0, $14
        move    $a0, $k0
        jalr    $k1
        addiu   $k0, $k0, 4
        mtc0    $k0, $14
        eret
