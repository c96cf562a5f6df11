# A list is followed past its last node.
        .data
node:   .word   5, 0
        .text
main:   la      $t0, node
loop:   lw      $t0, 4($t0)             # <- bad-address
        j       loop
