# Only the second argument is passed, so $a0 is no count of program arguments.
main:   li      $a1, 3
        jal     smaller
        li      $v0, 10
        syscall
smaller: blt     $a0, $a1, done         # <- uninit-register
done:   jr      $ra
