# No finding: the program sees that the open failed, and only closes.
        .data
name:   .asciiz "in.txt"
        .text
        la      $a0, name
        li      $a1, 0
        li      $v0, 13
        syscall
        move    $a0, $v0
        bltz    $a0, close
        la      $a1, name
        li      $a2, 4
        li      $v0, 14
        syscall
close:  li      $v0, 16
        syscall
        li      $v0, 10
        syscall
