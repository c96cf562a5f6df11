# A character is printed as if it were a string.
        .data
mark:   .byte   '!'
        .text
main:   la      $a0, mark
        li      $v0, 4
        syscall                         # <- overrun
        li      $v0, 10
        syscall
