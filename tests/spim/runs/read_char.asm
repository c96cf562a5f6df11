# Bytes are signed, and the end of input is a newline.
# input: ab\n\xe9\r\n\0
main:   li      $s0, 9
again:  li      $v0, 12
        syscall
        move    $a0, $v0
        jal     show
        addiu   $s0, $s0, -1
        bgtz    $s0, again
        li      $v0, 10
        syscall
