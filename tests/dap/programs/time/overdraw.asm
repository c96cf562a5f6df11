# Draws a wall once, and then writes a megabyte and more over one other place.
.macro send (%word)
        li   $t1, %word
wait:   lw   $t0, 0xffff0008
        beqz $t0, wait
        sw   $t1, 0xffff000c
.end_macro
main:   send (0x00000007)
        send ('#')
        li   $s0, 300000
again:  send (0x00100107)
        send ('o')
        addi $s0, $s0, -1
        bnez $s0, again
