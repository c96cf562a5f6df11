        .data
ask:    .asciiz "Which?"
word:   .space 4
        .text
main:   la   $a0, ask
        li   $v0, 50
        syscall
        move $s0, $a0
        la   $a0, ask
        li   $v0, 51
        syscall
        move $s1, $a0
        move $s2, $a1
        la   $a0, ask
        la   $a1, word
        li   $a2, 4
        li   $v0, 54
        syscall
        move $s3, $a1
        li   $a1, 2
        li   $v0, 55
        syscall
        li   $a1, 9
        syscall
        li   $v0, 56
        syscall
