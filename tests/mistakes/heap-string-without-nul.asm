# A string built on the heap gets no NUL.
main:   li      $a0, 8
        li      $v0, 9
        syscall
        li      $t0, 'a'
        sb      $t0, 0($v0)
        move    $a0, $v0
        li      $v0, 4
        syscall                         # <- uninit-memory
        li      $v0, 10
        syscall
