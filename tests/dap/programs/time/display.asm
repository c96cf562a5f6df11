# Sends the MMIO display text, a clear, more text, and then text at two places of its cursor.
        .data
words:  .word 'o', 'l', 'd', 12, 'n', 'e', 'w', 0x00200107, 'a', 'b', 0x00300107, 'X', 0x00000007, 'Y'
end:
        .text
main:   la   $t1, words
        la   $t2, end
wait:   lw   $t0, 0xffff0008
        andi $t0, $t0, 1
        beqz $t0, wait
        lw   $t0, 0($t1)        # @next
        sw   $t0, 0xffff000c
        addi $t1, $t1, 4
        bne  $t1, $t2, wait
        nop
