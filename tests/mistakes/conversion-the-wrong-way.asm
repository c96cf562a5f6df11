# cvt.w.s is used where cvt.s.w was meant.
main:   li      $t0, 7
        mtc1    $t0, $f0
        cvt.w.s $f0, $f0                # <- missing-conversion
        li      $v0, 10
        syscall
