# The first read leaves its result in $v0.
# input: 77
main:   li      $v0, 5
        syscall
        syscall                         # <- bad-syscall
        li      $v0, 10
        syscall
