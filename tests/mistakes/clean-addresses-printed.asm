# No finding: addresses are printed on purpose.
        .data
text:   .asciiz "abc"
first:  .word   65
second: .word   66
        .text
main:   la      $a0, text
        li      $v0, 4
        syscall
        la      $a0, text
        li      $v0, 1
        syscall
        la      $a0, first
        syscall
        la      $a0, second
        syscall
        li      $v0, 10
        syscall
