# No finding: floats are built from bits, picked apart, passed in integer registers and converted.
        .data
x:      .float  1.5
tiny:   .float  1e-42
zero:   .double 0.0
        .text
main:   li      $t0, 0x3f800000
        mtc1    $t0, $f0
        mtc1    $zero, $f2
        add.s   $f0, $f0, $f2
        l.s     $f4, tiny
        l.s     $f6, zero
        add.s   $f4, $f4, $f6
        li      $t0, 5
        li      $t1, 0x40000000
        mtc1    $t0, $f8
        mtc1    $t1, $f9
        add.d   $f8, $f8, $f8
        lw      $t2, x
        srl     $a0, $t2, 23
        li      $v0, 1
        syscall
        move    $a0, $t2
        li      $v0, 34
        syscall
        addu    $t3, $t2, 0x800000
        addu    $t3, $t2, 0x80000000
        addu    $t3, $t2, $t2
        ble     $t2, 0, less
        mfc1    $t4, $f0
        blt     $t4, $t2, less
less:   mtc1    $t4, $f0
        cvt.w.s $f0, $f0
        mfc1    $a0, $f0
        li      $v0, 1
        syscall
        cvt.d.w $f12, $f0
        li      $v0, 3
        syscall
        li      $v0, 10
        syscall
