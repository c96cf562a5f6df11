# Two floats are subtracted, as if that set the condition flag.
main:   mtc1    $zero, $f0
        sub.s   $f2, $f0, $f0
        bc1t    done                    # <- uninit-register
done:   li      $v0, 10
        syscall
