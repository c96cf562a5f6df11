# One word too far each way, in a loop that runs long enough to cross from one stretch of steps to
# the next.
# mars: nc ae1 se2 ic t0 {}
top:    addi    $t0, $t0, 1
        bnez    $t0, bottom
        .text   0x00420008
bottom: blt     $t0, 5000, top
