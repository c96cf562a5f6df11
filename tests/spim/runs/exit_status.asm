# exit2 gives the status.
main:   li      $a0, 3
        li      $v0, 17
        syscall
