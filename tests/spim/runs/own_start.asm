# Without an exception file the program starts at __start, and has the text to itself.
# options: -noexception
        .globl  __start
first:  nop
__start:
        move    $s0, $a0
        move    $s1, $v0
        move    $s2, $ra
        move    $a0, $s0
        jal     show
        move    $a0, $s1
        jal     show
        move    $a0, $s2
        jal     show
        move    $a0, $a2
        jal     show
        move    $a0, $sp
        jal     show
        la      $a0, first
        jal     show
        li      $v0, 10
        syscall
