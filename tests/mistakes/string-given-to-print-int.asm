# A string is printed with the wrong service.
        .data
hello:  .asciiz "hello"
        .text
main:   li      $v0, 1
        la      $a0, hello
        syscall                         # <- wrong-service
        li      $v0, 10
        syscall
