# No finding: these do not depend on what the register held.
main:   xor     $t0, $t0, $t0
        sub     $t1, $t1, $t1
        and     $t2, $t2, $zero
        andi    $t3, $t3, 0
        add     $a0, $t0, $t1
        add     $a0, $t2, $t3
        li      $v0, 1
        syscall
        li      $v0, 10
        syscall
