# read_int gets what read_char left of the line.
# input: a\n42\n
main:   li      $s0, 1
again:  li      $v0, 12
        syscall
        li      $v0, 5
        syscall
        move    $a0, $v0
        jal     show
        li      $v0, 5
        syscall
        move    $a0, $v0
        jal     show
        addiu   $s0, $s0, -1
        bgtz    $s0, again
        li      $v0, 10
        syscall
