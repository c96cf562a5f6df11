# No finding: any random stream will do.
main:   li      $a1, 6
        li      $v0, 42
        syscall
        li      $v0, 1
        syscall
        li      $v0, 10
        syscall
