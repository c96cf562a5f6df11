# A number that was read as a single is converted to one.
# input: 2.5
main:   li      $v0, 6
        syscall
        cvt.s.w $f12, $f0               # <- missing-conversion
        li      $v0, 10
        syscall
