# The sizes move the heap and make room.
# options: -sdata 300000 -ldata 20000000 -lstack 40000000
main:   li      $a0, 9000000
        li      $v0, 9
        syscall
        move    $s0, $v0
        move    $a0, $s0
        jal     show
        li      $t0, 8999996
        addu    $t0, $t0, $s0
        sw      $t0, 0($t0)
        lw      $a0, 0($t0)
        jal     show
        li      $t0, 9000000
        subu    $t0, $sp, $t0
        sw      $t0, 0($t0)
        lw      $a0, 0($t0)
        jal     show
        li      $v0, 10
        syscall
