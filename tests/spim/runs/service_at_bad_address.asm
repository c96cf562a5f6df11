# So does a string where there is no memory.
# fails: yes
main:   move    $a0, $gp
        jal     show
        li      $a0, 0
        li      $v0, 4
        syscall
        move    $a0, $sp
        jal     show
        li      $v0, 10
        syscall
