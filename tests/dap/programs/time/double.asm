# Prints twice each number that it reads, until it reads 0. It has no exit.
main:   li   $v0, 5
        syscall                 # @read
        beqz $v0, done
        add  $a0, $v0, $v0
        li   $v0, 1
        syscall
        li   $a0, '\n'
        li   $v0, 11
        syscall
        j    main
done:   nop
