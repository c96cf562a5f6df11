        li      $a0, 4
        li      $v0, 1
        syscall
