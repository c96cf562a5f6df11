        .globl  main, other
other:  li      $a0, 2
        j       print
main:   li      $a0, 1
print:  li      $v0, 1
        syscall
