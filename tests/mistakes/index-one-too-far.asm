# A loop tests with ble where it needs blt.
        .data
array:  .word   1, 2, 3
other:  .word   4, 5, 6
        .text
main:   li      $t0, 0
loop:   lw      $t1, array($t0)         # <- overrun
        addi    $t0, $t0, 4
        ble     $t0, 12, loop
        li      $v0, 10
        syscall
