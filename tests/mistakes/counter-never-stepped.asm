# A loop never changes its counter.
main:   li      $t0, 0
        li      $t1, 0
loop:   bge     $t0, 10, done           # <- step-limit
        addu    $t1, $t1, $t0
        j       loop
done:   li      $v0, 10
        syscall
