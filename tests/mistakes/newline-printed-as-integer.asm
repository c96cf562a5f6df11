# The service for the number is still chosen when the newline is printed.
        .data
nl:     .asciiz "\n"
        .text
main:   la      $a0, nl
        li      $v0, 4
        syscall
        li      $a0, 3
        li      $v0, 1
        syscall
        la      $a0, nl
        syscall                         # <- wrong-service
        li      $v0, 10
        syscall
