# A .float is loaded with lw and added to.
        .data
price:  .float  2.5
        .text
main:   lw      $t0, price
        addi    $a0, $t0, 1             # <- missing-conversion
        li      $v0, 1
        syscall
        li      $v0, 10
        syscall
