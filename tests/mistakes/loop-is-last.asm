# Nothing follows a function's loop.
main:   li      $a0, 3
        jal     wait
        li      $v0, 10
        syscall
wait:   addi    $a0, $a0, -1
        bnez    $a0, wait               # <- fall-through
