# The service for the prompt is still chosen when the number is printed.
        .data
text:   .asciiz "n = "
        .text
main:   la      $a0, text
        li      $v0, 4
        syscall
        li      $a0, 12
        syscall                         # <- bad-address
        li      $v0, 10
        syscall
