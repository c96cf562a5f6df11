main:   li   $t0, 3
        li   $v0, 1
        add  $a0, $t0, $t5      # @unset
        syscall
        li   $t1, 1
        lw   $t2, 0($t1)        # @crash
