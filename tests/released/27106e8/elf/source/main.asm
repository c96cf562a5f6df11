.include "print.inc"
        .data
values: .word   3, 4, 5
        .text
        .globl  main
main:   la      $a0, values
        li      $v0, 5
        syscall
        move    $a1, $v0
        jal     sum
        print($v0)
        li      $a0, 3
        li      $v0, 17
        syscall
