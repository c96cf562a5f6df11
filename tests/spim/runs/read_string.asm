# What does not fit waits for the next read, and bytes pass as they are.
# input: abcdefg\nhi\r\nj\xe9k\xc3\xa9
        .data
sizes:  .word   0, -1, 4, 1, 5, 9, 9, 9, 9
text:   .asciiz "untouched!"
        .text
main:   li      $s0, 9
again:  lw      $a1, sizes($s1)
        addiu   $s1, $s1, 4
        la      $a0, text
        li      $v0, 8
        syscall
        li      $v0, 4
        syscall
        jal     newline
        addiu   $s0, $s0, -1
        bgtz    $s0, again
        li      $v0, 10
        syscall
