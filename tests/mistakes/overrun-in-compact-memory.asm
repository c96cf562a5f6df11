# Addresses fit in one instruction here.
# options: --memory CompactDataAtZero
        .data
first:  .word   1, 2
second: .word   3, 4
        .text
main:   la      $t0, first
        lw      $t1, 8($t0)             # <- overrun
        li      $v0, 10
        syscall
