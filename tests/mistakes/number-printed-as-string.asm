# A number is printed with the service for strings.
main:   li      $a0, 42
        li      $v0, 4
        syscall                         # <- bad-address
        li      $v0, 10
        syscall
