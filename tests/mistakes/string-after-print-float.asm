# The service for a single is still chosen when its unit is printed.
        .data
x:      .float  1.5
unit:   .asciiz " kg"
        .text
main:   l.s     $f12, x
        li      $v0, 2
        syscall
        la      $a0, unit
        syscall                         # <- wrong-service
        li      $v0, 10
        syscall
