# No finding: a function puts back the temporaries that it borrows.
main:   li      $t0, 3
        li      $t1, 4
        jal     work
        add     $a0, $t0, $t1
        li      $v0, 10
        syscall
work:   move    $v1, $t0
        li      $t0, 9
        move    $t0, $v1
        addi    $t1, $t1, 1
        addi    $t1, $t1, -1
        jr      $ra
