# A function sets no result on one of its paths.
main:   li      $a0, 0
        jal     pick
        addi    $a0, $v0, 1             # <- uninit-register
        li      $v0, 10
        syscall
pick:   beqz    $a0, done
        li      $v0, 5
done:   jr      $ra
