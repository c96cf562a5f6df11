# No finding: an exception handler saves and restores registers that were never set.
        .kdata
saved:  .word   0
        .ktext  0x80000180
        move    $k1, $at
        sw      $t3, saved
        mfc0    $t3, $14
        addi    $t3, $t3, 4
        mtc0    $t3, $14
        lw      $t3, saved
        move    $at, $k1
        eret
        .text
main:   teq     $zero, $zero
        li      $v0, 10
        syscall
