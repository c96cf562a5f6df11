# print_char is given the address of a string.
        .data
space:  .asciiz " "
        .text
main:   li      $v0, 11
        la      $a0, space
        syscall                         # <- wrong-service
        li      $v0, 10
        syscall
