# A word is typed where a number is read.
# input: twelve
main:   li      $v0, 5
        syscall                         # <- bad-input
        li      $v0, 10
        syscall
