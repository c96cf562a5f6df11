# The index is never set.
        .data
array:  .word   1, 2, 3
        .text
main:   lw      $t1, array($t0)         # <- uninit-register
        addi    $t0, $t0, 4
        blt     $t0, 12, main
        li      $v0, 10
        syscall
