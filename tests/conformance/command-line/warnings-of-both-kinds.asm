# Only the warnings that MARS gives are printed, however ours fall among them.
# mars: nc ae1 se2 {}
# mars: nc ae1 se2 we {}
        .set    noat
        .data
        .byte   4294967496
        .asciiz "no end
        .half   40000:2
        .rdata
