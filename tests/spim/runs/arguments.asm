# The name, the arguments and the environment, with their addresses.
# arguments: one two -quiet
main:   lw      $a0, 0($sp)
        jal     show
        move    $s0, $a1
        jal     list
        move    $s0, $a2
        jal     list
        li      $v0, 10
        syscall
list:   move    $s1, $ra
next:   lw      $s2, 0($s0)
        beq     $s2, $zero, done
        move    $a0, $s2
        jal     show
        move    $a0, $s2
        li      $v0, 4
        syscall
        jal     newline
        addiu   $s0, $s0, 4
        j       next
done:   jr      $s1
