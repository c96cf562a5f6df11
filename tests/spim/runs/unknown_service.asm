# MARS's services stop the program, and no handler hears of it.
# fails: yes
main:   move    $a0, $gp
        jal     show
        li      $v0, 30
        syscall
        move    $a0, $sp
        jal     show
        li      $v0, 10
        syscall
        .ktext  0x80000180
        li      $a0, 1
        li      $v0, 17
        syscall
