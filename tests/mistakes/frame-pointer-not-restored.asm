# $fp is set and never restored.
main:   jal     work
        li      $v0, 10
        syscall
work:   move    $fp, $sp
        jr      $ra                     # <- saved-register
