# A function tests an argument that it was not given.
main:   jal     sign
        li      $v0, 10
        syscall
sign:   li      $v0, 1
        bgez    $a0, done               # <- uninit-register
        li      $v0, -1
done:   jr      $ra
