# A pointer to words is stepped by one byte.
        .data
array:  .word   1, 2, 3
        .text
main:   la      $t0, array
loop:   lw      $t1, 0($t0)             # <- misaligned
        addi    $t0, $t0, 1
        j       loop
