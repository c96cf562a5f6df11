# An integer replaces half of a double.
        .data
pi:     .double 3.14
        .text
main:   l.d     $f0, pi
        mov.d   $f2, $f0
        li      $t0, 2
        mtc1    $t0, $f2
        mul.d   $f12, $f0, $f2          # <- missing-conversion
        li      $v0, 10
        syscall
