# A floating-point accumulator is never set.
        .data
half:   .float  0.5
        .text
main:   l.s     $f2, half
        add.s   $f4, $f4, $f2           # <- uninit-register
        li      $v0, 10
        syscall
