# The number to print was put in the wrong register.
main:   li      $a1, 5
        li      $v0, 1
        syscall                         # <- uninit-register
        li      $v0, 10
        syscall
