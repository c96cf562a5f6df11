# A result is moved out of its $f register without a conversion.
        .data
side:   .float  3.0
        .text
main:   l.s     $f0, side
        mul.s   $f0, $f0, $f0
        mfc1    $a0, $f0
        li      $v0, 1
        syscall                         # <- missing-conversion
        li      $v0, 10
        syscall
