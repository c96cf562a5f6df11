# Delay slots move the address that main returns to.
# options: -delayed_branches
main:   move    $a0, $ra
        j       print
        addiu   $a0, $a0, 1
        li      $a0, 0
print:  li      $v0, 1
        syscall
        li      $v0, 10
        syscall
