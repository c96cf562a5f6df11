# Name: A student

        .text
length: li      $v0, 0
count:  beqz    $a0, counted
        addiu   $v0, $v0, 1
        lw      $a0, 4($a0)
        j       count
counted:
        jr      $ra

find:   move    $v0, $a0
look:   beqz    $v0, found
        lw      $t0, 0($v0)
        beq     $t0, $a1, found
        lw      $v0, 4($v0)
        j       look
found:  jr      $ra

new_node:
        move    $t0, $a0
        li      $a0, 8
        li      $v0, 9                  # sbrk
        syscall
        sw      $t0, 0($v0)
        sw      $a1, 4($v0)
        jr      $ra

# The head is kept on the stack, so that it is a link like any other.
insert: addiu   $sp, $sp, -12
        sw      $ra, 0($sp)
        sw      $s0, 4($sp)
        sw      $a0, 8($sp)
        addiu   $s0, $sp, 8             # the link that will lead to the new node
        move    $a0, $a1
seek:   lw      $a1, 0($s0)
        beqz    $a1, link
        lw      $t0, 0($a1)
        bge     $t0, $a0, link
        addiu   $s0, $a1, 4
        j       seek
link:   jal     new_node
        sw      $v0, 0($s0)
        lw      $v0, 8($sp)
        lw      $s0, 4($sp)
        lw      $ra, 0($sp)
        addiu   $sp, $sp, 12
        jr      $ra

reverse:
        move    $v0, $a0                # it should start from the empty list
turn:   beqz    $a0, turned
        lw      $t0, 4($a0)
        sw      $v0, 4($a0)
        move    $v0, $a0
        move    $a0, $t0
        j       turn
turned: jr      $ra

sort:   addiu   $sp, $sp, -8
        sw      $ra, 0($sp)
        sw      $s1, 4($sp)
        move    $s1, $a0
        li      $v0, 0
more:   beqz    $s1, sorted
        move    $a0, $v0
        lw      $a1, 0($s1)
        jal     insert
        lw      $s1, 4($s1)
        j       more
sorted: lw      $s1, 4($sp)
        lw      $ra, 0($sp)
        addiu   $sp, $sp, 8
        jr      $ra
