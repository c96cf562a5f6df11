# No finding: addresses are printed on purpose.
        .data
text:   .asciiz "abc"
walked: .asciiz "xyz"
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
        la      $t0, walked
        lb      $t1, 0($t0)
        move    $a0, $t0
        li      $v0, 1
        syscall
        li      $v0, 10
        syscall
