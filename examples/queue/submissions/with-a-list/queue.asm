# A queue as a linked list: its room, its size, its first node and its last.
        .text
queue_new:
        move    $t0, $a0
        li      $a0, 16
        li      $v0, 9
        syscall
        sw      $t0, 0($v0)
        sw      $zero, 4($v0)
        jr      $ra

queue_size:
        lw      $v0, 4($a0)
        jr      $ra

enqueue:
        move    $t0, $a0
        lw      $t1, 0($t0)
        lw      $t2, 4($t0)
        li      $v0, -1
        beq     $t1, $t2, refuse
        li      $a0, 8
        li      $v0, 9
        syscall
        sw      $a1, 0($v0)
        lw      $t1, 12($t0)
        sw      $v0, 12($t0)
        bnez    $t2, append
        addiu   $t1, $t0, 4             # so that its link is the queue's first
append: sw      $v0, 4($t1)
        addiu   $t2, $t2, 1
        sw      $t2, 4($t0)
        li      $v0, 1
refuse: jr      $ra

dequeue:
        lw      $t0, 8($a0)
        lw      $v0, 0($t0)
        lw      $t0, 4($t0)
        sw      $t0, 8($a0)
        lw      $t0, 4($a0)
        addiu   $t0, $t0, -1
        sw      $t0, 4($a0)
        jr      $ra

queue_print:
        lw      $t0, 4($a0)
        lw      $t1, 8($a0)
again:  beqz    $t0, done
        lw      $a0, 0($t1)
        li      $v0, 1
        syscall
        li      $a0, ' '
        li      $v0, 11
        syscall
        lw      $t1, 4($t1)
        addiu   $t0, $t0, -1
        j       again
done:   jr      $ra
