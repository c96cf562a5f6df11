# Asks for a number, and prints its square.
        .data
prompt: .asciiz "Number: "
answer: .asciiz "Its square is "

        .text
        .globl  main
main:   la      $a0, prompt
        li      $v0, 4
        syscall
        li      $v0, 5
        syscall
        mvoe    $s0, $v0

        la      $a0, answer
        li      $v0, 4
        syscall
        move    $a0, $s0
        jal     square
        move    $a0, $v0
        li      $v0, 1
        syscall
        li      $v0, 10
        syscall
