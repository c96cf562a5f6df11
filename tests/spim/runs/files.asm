# open takes Linux's flags, and a write lands where the descriptor stands.
        .data
name:   .asciiz "f.txt"
text:   .asciiz "0123456789"
        .text
main:   li      $a1, 0
        jal     open
        li      $a1, 1
        jal     open
        li      $a1, 0x41
        jal     open
        li      $v0, 15
        li      $a2, 8
        jal     transfer
        li      $v0, 14
        li      $a2, 1
        jal     transfer
        li      $v0, 16
        li      $a2, 0
        jal     transfer
        li      $v0, 16
        li      $a2, 0
        jal     transfer
        li      $a1, 0xc1
        jal     open
        li      $a1, 2
        jal     open
        li      $v0, 14
        li      $a2, 2
        jal     transfer
        li      $v0, 15
        li      $a2, 3
        jal     transfer
        li      $v0, 14
        li      $a2, 9
        jal     transfer
        li      $a1, 0x401
        jal     open
        li      $v0, 15
        li      $a2, 2
        jal     transfer
        li      $a1, 0
        jal     open
        li      $v0, 15
        li      $a2, 1
        jal     transfer
        li      $v0, 14
        li      $a2, 10
        jal     transfer
        li      $s0, 1
        li      $v0, 15
        li      $a2, 10
        jal     transfer
        li      $v0, 10
        syscall
open:   la      $a0, name
        li      $a2, 420
        li      $v0, 13
        syscall
        move    $s0, $v0
        move    $a0, $v0
        j       show
transfer:
        move    $a0, $s0
        la      $a1, text
        syscall
        move    $a0, $v0
        j       show
