more:   li      $v0, 5
        syscall
        j       more
