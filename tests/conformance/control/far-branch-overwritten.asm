# A word that replaces a far branch means only what its bits say.
# mars: nc ae1 se2 smc t1 {}
        li      $t0, 0x10000001         # beq $0, $0, past the next word
        sw      $t0, branch
branch: beq     $0, $0, far
        addi    $t1, $t1, 1
        addi    $t1, $t1, 2
        .text   0x00500000
far:    addi    $t1, $t1, 4
