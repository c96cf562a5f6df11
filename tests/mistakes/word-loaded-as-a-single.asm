# A constant for floats is declared with .word.
        .data
offset: .word   -32
        .text
main:   l.s     $f12, offset
        li      $v0, 2
        syscall                         # <- missing-conversion
        li      $v0, 10
        syscall
