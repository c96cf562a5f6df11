# Builds the list 3, 2, 1 on the heap.
main:   li      $s0, 0
        li      $s1, 1
more:   li      $a0, 8
        li      $v0, 9
        syscall
        sw      $s1, 0($v0)             # @fill
        sw      $s0, 4($v0)
        move    $s0, $v0
        addi    $s1, $s1, 1
        ble     $s1, 3, more
        li      $v0, 10                 # @built
        syscall
