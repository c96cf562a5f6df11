# Singles and doubles, read and printed.
# input: 2.1\n2.1\n1e30x\n1e30\ninf\n-inf\n0x1p3\n100\n-0\n1e-7\nabc\n.5e\n
main:   li      $s0, 7
again:  li      $v0, 6
        syscall
        mov.s   $f12, $f0
        li      $v0, 2
        syscall
        jal     newline
        li      $v0, 7
        syscall
        mov.d   $f12, $f0
        li      $v0, 3
        syscall
        jal     newline
        addiu   $s0, $s0, -1
        bgtz    $s0, again
        li      $v0, 10
        syscall
