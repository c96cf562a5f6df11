# No finding: $a0 starts as the count of the arguments, even when that is 0.
main:   jal     first
        li      $v0, 10
        syscall
first:  blez    $a0, done
        lw      $v0, 0($a1)
done:   jr      $ra
