# What faults or does less in MARS.
main:   ldc1    $f0, 4($gp)
        sdc1    $f0, 12($gp)
        lw      $a0, sample
        jal     show
        li      $t0, -1
        bgezal  $t0, sample
sample: addu    $a0, $zero, $ra
        jal     show
        la      $ra, last
        jalr    $ra
        move    $a0, $gp
        jal     show
last:   move    $a0, $ra
        jal     show
        li      $v0, 10
        syscall
