main:   li      $t0, 0                  # @first
loop:   addi    $t0, $t0, 1
        move    $t1, $t0                # @body
        blt     $t0, 10, loop           # @branch
        li      $v0, 10
        syscall
