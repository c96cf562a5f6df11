        .kdata
caught: .asciiz "caught"
        .ktext  0x80000180
        la      $a0, caught
        li      $v0, 4
        syscall
        mfc0    $k0, $14
        addiu   $k0, $k0, 4
        mtc0    $k0, $14
        eret
        .text
        teq     $zero, $zero
