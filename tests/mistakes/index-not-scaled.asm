# An index is not multiplied by 4.
        .data
array:  .word   1, 2, 3
        .text
main:   li      $t0, 2
        lw      $t1, array($t0)         # <- misaligned
        li      $v0, 10
        syscall
