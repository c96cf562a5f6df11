# Reads a number, and prints the sum of the numbers from 1 to it.
        .data
prompt: .asciiz "Número? "
total:  .word   0
table:  .half   10, -20, 30
ratio:  .double 1.5
        .text
        .globl  main
main:   la      $a0, prompt             # @first
        li      $v0, 4                  # @second
        syscall
        li      $v0, 5
        syscall                         # @read

        move    $a0, $v0                # @argument
        jal     sum                     # @call
        sw      $v0, total              # @store
        lw      $a0, total              # @load
        li      $v0, 1
        syscall
        li      $a0, 3                  # @status
        li      $v0, 17
        syscall                         # @exit
