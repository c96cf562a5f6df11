# Prints the average of the first five squares, 0 1 4 9 16. It has a bug.
        .data
squares: .word  0:5
count:  .word   5
        .text
main:   li      $t0, 0          # i
        la      $t1, squares
fill:   mul     $t2, $t0, $t0
        sw      $t2, 0($t1)
        addi    $t1, $t1, 4
        addi    $t0, $t0, 1
        ble     $t0, 5, fill
        jal     average
        move    $a0, $v0
        li      $v0, 1
        syscall
        li      $v0, 10
        syscall

average: li     $v0, 0          # sum
        li      $t0, 0          # offset
add_one: lw     $t1, squares($t0)
        add     $v0, $v0, $t1
        addi    $t0, $t0, 4
        blt     $t0, 20, add_one
        lw      $t3, count
        div     $v0, $v0, $t3
        jr      $ra
