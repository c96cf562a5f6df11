# A linked list: puts five numbers in order, in nodes taken from the heap.
#
# Try this: press Run, open Stack & heap and choose Heap, where each
# pointer is an arrow. Drag the timeline back to watch the list being built.

.eqv VALUE              0               # a node is a number
.eqv NEXT               4               # and the address of the next node, or 0
.eqv NODE_SIZE          8

        .data
head:   .word   0                       # the address of the first node
numbers: .word  30, 10, 50, 20, 40
count:  .word   5
arrow:  .asciiz " -> "
ending: .asciiz "null\n"

        .text
        .globl  main
main:   la      $s0, numbers
        lw      $s1, count
build:  lw      $a0, 0($s0)
        jal     insert
        addi    $s0, $s0, 4
        addi    $s1, $s1, -1
        bgtz    $s1, build

        lw      $s0, head
print:  beqz    $s0, done
        lw      $a0, VALUE($s0)
        li      $v0, 1                  # print_int
        syscall
        la      $a0, arrow
        li      $v0, 4                  # print_string
        syscall
        lw      $s0, NEXT($s0)          # follow the pointer
        j       print

done:   la      $a0, ending
        li      $v0, 4                  # print_string
        syscall
        li      $v0, 10                 # exit
        syscall

# insert: adds a node before the first one that has a greater number.
#   in:  $a0 = the number
insert: move    $t0, $a0
        li      $a0, NODE_SIZE
        li      $v0, 9                  # sbrk: $v0 = the address of a new node
        syscall
        sw      $t0, VALUE($v0)

        la      $t1, head               # $t1 = where the pointer to $t2 is kept
search: lw      $t2, 0($t1)
        beqz    $t2, link
        lw      $t3, VALUE($t2)
        bgt     $t3, $t0, link
        addi    $t1, $t2, NEXT
        j       search

link:   sw      $t2, NEXT($v0)          # the new node points at the rest
        sw      $v0, 0($t1)             # and takes its place
        jr      $ra
