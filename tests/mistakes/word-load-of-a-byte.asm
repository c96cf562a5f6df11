# A byte is loaded with lw.
        .data
flag:   .byte   1
        .text
main:   lw      $t0, flag               # <- overrun
        li      $v0, 10
        syscall
