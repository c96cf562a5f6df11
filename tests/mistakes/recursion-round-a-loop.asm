# The loop ends every time, but the recursion has no base case.
main:   li      $a0, 1
        jal     grow
grow:   addi    $sp, $sp, -4
        sw      $ra, 0($sp)
        li      $t0, 20
wait:   addi    $t0, $t0, -1
        bnez    $t0, wait
        addi    $a0, $a0, 1
        jal     grow                    # <- step-limit
