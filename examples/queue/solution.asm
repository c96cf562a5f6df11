# A ring: its capacity, the index of its oldest word, its size, and then the words.
        .eqv    CAPACITY 0
        .eqv    OLDEST 4
        .eqv    SIZE 8
        .eqv    WORDS 12

        .text
queue_new:
        move    $t0, $a0
        sll     $a0, $a0, 2
        addiu   $a0, $a0, WORDS
        li      $v0, 9                  # sbrk
        syscall
        sw      $t0, CAPACITY($v0)
        sw      $zero, OLDEST($v0)
        sw      $zero, SIZE($v0)
        jr      $ra

queue_size:
        lw      $v0, SIZE($a0)
        jr      $ra

# Sets $t0 to the address of the word that is %index after the oldest of %queue, less WORDS.
        .macro  slot (%queue, %index)
        lw      $t0, OLDEST(%queue)
        addu    $t0, $t0, %index
        lw      $t1, CAPACITY(%queue)
        remu    $t0, $t0, $t1
        sll     $t0, $t0, 2
        addu    $t0, $t0, %queue
        .end_macro

enqueue:
        lw      $t2, SIZE($a0)
        lw      $t1, CAPACITY($a0)
        li      $v0, 0
        beq     $t2, $t1, full
        slot    ($a0, $t2)
        sw      $a1, WORDS($t0)
        addiu   $v0, $t2, 1
        sw      $v0, SIZE($a0)
full:   jr      $ra

dequeue:
        slot    ($a0, $zero)
        lw      $v0, WORDS($t0)
        lw      $t0, OLDEST($a0)
        addiu   $t0, $t0, 1
        sw      $t0, OLDEST($a0)
        lw      $t0, SIZE($a0)
        addiu   $t0, $t0, -1
        sw      $t0, SIZE($a0)
        jr      $ra

queue_print:
        move    $t3, $a0
        li      $t2, 0
next:   lw      $t0, SIZE($t3)
        beq     $t2, $t0, printed
        slot    ($t3, $t2)
        lw      $a0, WORDS($t0)
        li      $v0, 1                  # print_int
        syscall
        li      $a0, ' '
        li      $v0, 11                 # print_char
        syscall
        addiu   $t2, $t2, 1
        j       next
printed:
        jr      $ra
