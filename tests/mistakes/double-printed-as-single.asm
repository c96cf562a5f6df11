# A double is printed with the service for singles.
        .data
two:    .double 2.0
        .text
main:   l.d     $f12, two
        li      $v0, 2
        syscall                         # <- missing-conversion
        li      $v0, 10
        syscall
