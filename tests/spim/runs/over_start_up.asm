# Code at the start of text replaces the start-up code.
        .text   0x00400000
main:   move    $a0, $ra
        jal     show
        li      $v0, 10
        syscall
