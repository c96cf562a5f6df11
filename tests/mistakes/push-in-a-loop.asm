# A loop pushes and never pops.
main:   addi    $sp, $sp, -16
        sw      $zero, 0($sp)           # <- stack-overflow
        j       main
