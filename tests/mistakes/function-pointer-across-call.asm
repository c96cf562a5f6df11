# A caller trusts $t9 to hold the same function after calling it.
main:   la      $t9, first
        jalr    $t9
        jalr    $t9                     # <- stale-register
        li      $v0, 10
        syscall
first:  la      $t9, second
second: jr      $ra
