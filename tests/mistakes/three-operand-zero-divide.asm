# With three operands, a zero divisor is a fault.
main:   li      $t0, 10
        li      $t1, 0
        rem     $t2, $t0, $t1           # <- divide-by-zero
        li      $v0, 10
        syscall
