# A line gives the number that it starts with, or 0.
# input: 12 13\n  -4x\nabc\n\n+7\n0x10\n99999999999\n99999999999999999999999\n010\n3\r\na\r5\n4
main:   li      $s0, 14
again:  li      $v0, 5
        syscall
        move    $a0, $v0
        jal     show
        addiu   $s0, $s0, -1
        bgtz    $s0, again
        li      $v0, 10
        syscall
