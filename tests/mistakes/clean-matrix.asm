# No finding: data runs over several lines, and rows have labels of their own.
        .data
grid:   .word   1, 2
        .word   3, 4
matrix:
top:    .word   1, 2
bottom: .word   3, 4
row0:   .byte   1, 2
row1:   .byte   3, 4
row2:   .byte   5, 6
        .text
main:   lw      $t0, grid+12
        la      $t1, matrix
        lw      $t0, 12($t1)
        la      $t1, row0
        lb      $t0, 5($t1)
        li      $v0, 10
        syscall
