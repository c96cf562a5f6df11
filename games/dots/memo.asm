# What the search has learnt about positions, so that it values each only once
# however the moves that led there were ordered. A new entry replaces whichever
# one had its slot.

.include "strands.inc"

.eqv ENTRY_KEY          0               # word
.eqv ENTRY_LEAST        4               # half
.eqv ENTRY_MOST         6               # half
.eqv TABLE_SIZE         65536           # 8192 entries of 8 bytes
.eqv SLOT_MASK          0xfff8
.eqv SLOT_SHIFT         3

        .data
        .align  2
table:  .space  TABLE_SIZE

        .text
        .globl  memo_recall, memo_record

# memo_recall: what is known of a position's value.
#   in:  $a0 = its key
#   out: $v0 = the least it can be, $v1 = the most
memo_recall:
        sll     $t0, $a0, SLOT_SHIFT
        andi    $t0, $t0, SLOT_MASK
        la      $t1, table
        addu    $t0, $t1, $t0
        lw      $t1, ENTRY_KEY($t0)
        bne     $t1, $a0, recall_nothing
        lh      $v0, ENTRY_LEAST($t0)
        lh      $v1, ENTRY_MOST($t0)
        jr      $ra
recall_nothing:
        li      $v0, -UNBOUNDED
        li      $v1, UNBOUNDED
        jr      $ra

# memo_record: remembers the bounds of a position's value.
#   in:  $a0 = its key, $a1 = the least it can be, $a2 = the most
memo_record:
        sll     $t0, $a0, SLOT_SHIFT
        andi    $t0, $t0, SLOT_MASK
        la      $t1, table
        addu    $t0, $t1, $t0
        sw      $a0, ENTRY_KEY($t0)
        sh      $a1, ENTRY_LEAST($t0)
        sh      $a2, ENTRY_MOST($t0)
        jr      $ra
