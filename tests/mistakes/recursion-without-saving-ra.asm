# A recursive function does not save $ra.
main:   li      $a0, 3
        jal     count
        li      $v0, 10
        syscall
count:  beqz    $a0, done
        addi    $a0, $a0, -1
        jal     count
done:   jr      $ra                     # <- return-address
