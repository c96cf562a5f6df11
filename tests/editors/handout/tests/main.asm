# The teacher's module, which needs the student's twice and show.
        .globl  main
main:   li      $v0, 5
        syscall
        move    $a0, $v0
        jal     twice
        move    $a0, $v0
        jal     show
        li      $v0, 10
        syscall
