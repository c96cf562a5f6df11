# Digital Lab Sim: the two digits show the last two keys of the keypad.
#
# Press Run, then click the keys. In MARS, first connect Digital Lab Sim.

.eqv RIGHT_DIGIT        0xffff0010      # bits 0 to 6 light the segments a to g
.eqv LEFT_DIGIT         0xffff0011
.eqv SCAN_ROW           0xffff0012      # store 1, 2, 4 or 8 to look at a row
.eqv KEY_CODE           0xffff0014      # then this is the key held there, or 0
.eqv DASH               0x40

        .data
# For each key from 0 to f, its code and the segments that draw it.
codes:  .word   0x11, 0x21, 0x41, 0x81, 0x12, 0x22, 0x42, 0x82
        .word   0x14, 0x24, 0x44, 0x84, 0x18, 0x28, 0x48, 0x88
shapes: .word   0x3f, 0x06, 0x5b, 0x4f, 0x66, 0x6d, 0x7d, 0x07
        .word   0x7f, 0x6f, 0x77, 0x7c, 0x39, 0x5e, 0x79, 0x71

        .text
        .globl  main
main:   li      $s0, DASH               # what the right digit shows
        sb      $s0, LEFT_DIGIT
        sb      $s0, RIGHT_DIGIT
        li      $s1, 0                  # the code of the key that is held

watch:  li      $a0, 20
        li      $v0, 32                 # sleep for 20 ms
        syscall
        jal     scan
        beq     $v0, $s1, watch         # nothing has changed
        move    $s1, $v0
        beqz    $s1, watch              # the key was let go

        li      $t0, 0                  # look its code up
find:   lw      $t1, codes($t0)
        beq     $t1, $s1, found
        addi    $t0, $t0, 4
        j       find

found:  sb      $s0, LEFT_DIGIT         # the key before moves to the left
        lw      $s0, shapes($t0)
        sb      $s0, RIGHT_DIGIT
        j       watch

# scan: looks at each of the four rows.
#   out: $v0 = the code of the key that is held, or 0
scan:   li      $t0, 1
row:    sb      $t0, SCAN_ROW
        lbu     $v0, KEY_CODE
        bnez    $v0, return
        sll     $t0, $t0, 1
        ble     $t0, 8, row
return: jr      $ra
