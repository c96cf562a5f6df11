# sbrk was given a count of words.
main:   li      $a0, 4
        li      $v0, 9
        syscall
        move    $s0, $v0
        li      $v0, 9
        syscall
        sw      $zero, 4($s0)           # <- overrun
        li      $v0, 10
        syscall
