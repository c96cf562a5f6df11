# An unsigned divide by a count of zero.
        .data
count:  .word   0
        .text
main:   li      $t0, 10
        lw      $t1, count
        divu    $t0, $t1                # <- divide-by-zero
        mflo    $a0
        li      $v0, 1
        syscall
        li      $v0, 10
        syscall
