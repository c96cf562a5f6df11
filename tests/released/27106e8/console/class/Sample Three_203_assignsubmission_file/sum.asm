more:   li      $a0, 12345
        li      $v0, 1
        syscall
        j       more
