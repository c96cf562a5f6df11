# An average divides by a count that was never converted.
# input: 4
        .data
sum:    .float  9.0
        .text
main:   li      $v0, 5
        syscall
        mtc1    $v0, $f2
        l.s     $f0, sum
        div.s   $f12, $f0, $f2          # <- missing-conversion
        li      $v0, 2
        syscall
        li      $v0, 10
        syscall
