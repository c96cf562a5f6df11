# Reading what the player types.
#
# This reads standard input as a file. Unlike read_string, that tells when the
# input has ended, and hands over every byte of a line however long it is.

.include "system.inc"
.include "move.inc"

.eqv CHUNK_SIZE         256
.eqv MOST_KEYS          8               # far more than any move has
.eqv KEYS_SIZE          9               # with the zero byte
.eqv CASE_BIT           0x20            # set in small letters, clear in capitals
.eqv UNREADABLE         0x7f            # a key that is part of no move

        .data
chunk_length:   .word   0
chunk_used:     .word   0
last_byte:      .word   0
chunk:          .space  CHUNK_SIZE
keys:           .space  KEYS_SIZE

        .text
        .globl  input_keys

# input_keys: reads a line, dropping its spaces and making its capitals small.
# A line with too many keys is cut short and ends in UNREADABLE.
#   out: $v0 = the keys as a string, valid until the next call, or INPUT_ENDED
input_keys:
        addiu   $sp, $sp, -8
        sw      $ra, 4($sp)
        sw      $s0, 0($sp)
        li      $s0, 0                  # keys kept
keys_next:
        jal     next_character
        beq     $v0, INPUT_ENDED, keys_ended
        beq     $v0, '\n', keys_finish
        beq     $v0, ' ', keys_next
        beq     $v0, '\t', keys_next
        beq     $s0, MOST_KEYS, keys_too_many
        beqz    $v0, keys_unreadable    # a zero byte would end the string early
        blt     $v0, 'A', keys_keep
        bgt     $v0, 'Z', keys_keep
        ori     $v0, $v0, CASE_BIT
        j       keys_keep
keys_too_many:
        addiu   $s0, $s0, -1
keys_unreadable:
        li      $v0, UNREADABLE
keys_keep:
        sb      $v0, keys($s0)
        addiu   $s0, $s0, 1
        j       keys_next
keys_ended:
        beqz    $s0, keys_return        # otherwise the last line had no newline
keys_finish:
        sb      $zero, keys($s0)
        la      $v0, keys
keys_return:
        lw      $s0, 0($sp)
        lw      $ra, 4($sp)
        addiu   $sp, $sp, 8
        jr      $ra

# next_character: reads one byte, except that "\r" and "\r\n" both read as "\n".
#   out: $v0 = the byte, or INPUT_ENDED
next_character:
        addiu   $sp, $sp, -8
        sw      $ra, 4($sp)
character_read:
        jal     next_byte
        lw      $t0, last_byte
        sw      $v0, last_byte
        bne     $t0, '\r', character_new
        beq     $v0, '\n', character_read
character_new:
        bne     $v0, '\r', character_return
        li      $v0, '\n'
character_return:
        lw      $ra, 4($sp)
        addiu   $sp, $sp, 8
        jr      $ra

# next_byte: reads one byte, fetching another chunk when this one is used up.
#   out: $v0 = the byte, or INPUT_ENDED
next_byte:
        lw      $t0, chunk_used
        lw      $t1, chunk_length
        blt     $t0, $t1, byte_ready
        li      $a0, STANDARD_INPUT
        la      $a1, chunk
        li      $a2, CHUNK_SIZE
        li      $v0, SYS_READ
        syscall
        blez    $v0, byte_ended
        sw      $v0, chunk_length
        li      $t0, 0
byte_ready:
        lbu     $v0, chunk($t0)
        addiu   $t0, $t0, 1
        sw      $t0, chunk_used
        jr      $ra
byte_ended:
        li      $v0, INPUT_ENDED
        jr      $ra
