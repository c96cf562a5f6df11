        .data
name:   .asciiz "saved.txt"
        .text
main:   la $a0, name
        li $a1, 1
        li $v0, 13
        syscall
        nop
