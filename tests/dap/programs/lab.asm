# Digital Lab Sim shows "1." on the left, and on the right the code of the key that is held.
main:   lui     $s0, 0xffff
        li      $t0, 0x86
        sb      $t0, 0x11($s0)
sweep:  li      $t0, 1
        li      $t2, 0
scan:   sb      $t0, 0x12($s0)
        lbu     $t1, 0x14($s0)
        or      $t2, $t2, $t1
        sll     $t0, $t0, 1
        bne     $t0, 16, scan
        sb      $t2, 0x10($s0)
        b       sweep
