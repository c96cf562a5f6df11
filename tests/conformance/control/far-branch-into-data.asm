# A branch to data goes there: a fault, unless data may be run.
# mars: nc ae1 se2 {}
# mars: nc ae1 se2 smc t0 {}
        .data
code:   .word   0x24080007              # li $t0, 7
        .word   0x2402000a              # li $v0, 10
        .word   0x0000000c              # syscall
        .text
        b       code
