# What spim gets from its own processor.
# machine: x86_64
main:   div.s   $f12, $f0, $f0
        li      $v0, 2
        syscall
        cvt.w.s $f2, $f12
        mfc1    $a0, $f2
        jal     show
        div.d   $f12, $f0, $f0
        li      $v0, 3
        syscall
        trunc.w.d $f2, $f12
        mfc1    $a0, $f2
        jal     show
        li      $v0, 10
        syscall
