# No finding: an array is walked backwards from the label that marks its end.
        .data
array:  .word   1, 2, 3
end:    .word   0
        .text
main:   la      $t0, end
        la      $t1, array
loop:   addi    $t0, $t0, -4
        lw      $t2, 0($t0)
        bne     $t0, $t1, loop
        li      $v0, 10
        syscall
