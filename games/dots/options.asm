# The program arguments: a size, a level, `seed=N` and `bitmap`, in any order.

.include "system.inc"
.include "board.inc"
.include "levels.inc"

.eqv WORD_TEXT          0               # the fields of a row of `words`
.eqv WORD_SETTING       4
.eqv WORD_VALUE         8
.eqv WORD_SIZE          12

        .data
columns:        .word   8
rows:           .word   6
level:          .word   LEVEL_HARD
bitmap:         .word   FALSE

words:          .word   easy_word, level, LEVEL_EASY
                .word   normal_word, level, LEVEL_NORMAL
                .word   hard_word, level, LEVEL_HARD
                .word   bitmap_word, bitmap, TRUE
                .word   0, 0, 0
easy_word:      .asciiz "easy"
normal_word:    .asciiz "normal"
hard_word:      .asciiz "hard"
bitmap_word:    .asciiz "bitmap"
seed_prefix:    .asciiz "seed="

        .text
        .globl  options_parse, options_size, options_level, options_bitmap

# options_parse: reads the arguments, and explains them if one is wrong.
#   in:  $a0 = argument count, $a1 = address of the argument pointers
#   out: $v0 = TRUE if all were understood
options_parse:
        addiu   $sp, $sp, -16
        sw      $ra, 12($sp)
        sw      $s1, 4($sp)
        sw      $s0, 0($sp)
        move    $s0, $a0                # arguments left
        move    $s1, $a1                # the next one
parse_argument:
        li      $v0, TRUE
        beqz    $s0, parse_return
        lw      $a0, 0($s1)
        jal     apply_word
        bnez    $v0, parse_next
        lw      $a0, 0($s1)
        jal     apply_size
        bnez    $v0, parse_next
        lw      $a0, 0($s1)
        jal     apply_seed
        beqz    $v0, parse_refused
parse_next:
        addiu   $s0, $s0, -1
        addiu   $s1, $s1, 4
        j       parse_argument
parse_refused:
        say("Unknown argument: ")
        lw      $t0, 0($s1)
        print(SYS_PRINT_STRING, $t0)
        say("\nThe arguments are:\n")
        say("  7x5                 columns by rows of boxes, up to 9x9 (the default is 8x6)\n")
        say("  easy, normal, hard  how well the computer plays (the default is hard)\n")
        say("  seed=N              a whole number that makes the game repeatable\n")
        say("  bitmap              also draw the board on the Bitmap Display\n")
        li      $v0, FALSE
parse_return:
        lw      $s0, 0($sp)
        lw      $s1, 4($sp)
        lw      $ra, 12($sp)
        addiu   $sp, $sp, 16
        jr      $ra

# options_size: the size of board that was asked for.
#   out: $v0 = columns, $v1 = rows
options_size:
        lw      $v0, columns
        lw      $v1, rows
        jr      $ra

# options_level: how well the computer should play.
#   out: $v0 = LEVEL_EASY, LEVEL_NORMAL or LEVEL_HARD
options_level:
        lw      $v0, level
        jr      $ra

# options_bitmap: whether to draw on the Bitmap Display.
#   out: $v0 = TRUE or FALSE
options_bitmap:
        lw      $v0, bitmap
        jr      $ra

# apply_word: changes a setting if the argument is one of `words`.
#   in:  $a0 = the argument
#   out: $v0 = TRUE if it was
apply_word:
        addiu   $sp, $sp, -16
        sw      $ra, 12($sp)
        sw      $s1, 4($sp)
        sw      $s0, 0($sp)
        move    $s0, $a0
        la      $s1, words
word_row:
        li      $v0, FALSE
        lw      $a1, WORD_TEXT($s1)
        beqz    $a1, word_return
        move    $a0, $s0
        jal     string_skip_word
        beqz    $v0, word_next
        lbu     $t0, 0($v0)
        beqz    $t0, word_found
word_next:
        addiu   $s1, $s1, WORD_SIZE
        j       word_row
word_found:
        lw      $t0, WORD_SETTING($s1)
        lw      $t1, WORD_VALUE($s1)
        sw      $t1, 0($t0)
        li      $v0, TRUE
word_return:
        lw      $s0, 0($sp)
        lw      $s1, 4($sp)
        lw      $ra, 12($sp)
        addiu   $sp, $sp, 16
        jr      $ra

# apply_size: sets the size if the argument is one, such as `7x5`.
#   in:  $a0 = the argument
#   out: $v0 = TRUE if it was
apply_size:
        li      $v0, FALSE
        lbu     $t0, 0($a0)
        subiu   $t0, $t0, '1'           # columns - 1
        bgeu    $t0, MOST_BOXES_ACROSS, size_return
        lbu     $t1, 1($a0)
        bne     $t1, 'x', size_return
        lbu     $t1, 2($a0)
        subiu   $t1, $t1, '1'           # rows - 1
        bgeu    $t1, MOST_BOXES_ACROSS, size_return
        lbu     $t2, 3($a0)
        bnez    $t2, size_return
        addiu   $t0, $t0, 1
        sw      $t0, columns
        addiu   $t1, $t1, 1
        sw      $t1, rows
        li      $v0, TRUE
size_return:
        jr      $ra

# apply_seed: seeds the random numbers if the argument is `seed=N`.
#   in:  $a0 = the argument
#   out: $v0 = TRUE if it was
apply_seed:
        addiu   $sp, $sp, -8
        sw      $ra, 4($sp)
        la      $a1, seed_prefix
        jal     string_skip_word
        beqz    $v0, seed_refused
        move    $a0, $v0
        jal     string_skip_number
        beqz    $v0, seed_refused
        lbu     $t0, 0($v0)
        bnez    $t0, seed_refused
        li      $a0, RANDOM_STREAM
        move    $a1, $v1
        li      $v0, SYS_SET_SEED
        syscall
        li      $v0, TRUE
        j       seed_return
seed_refused:
        li      $v0, FALSE
seed_return:
        lw      $ra, 4($sp)
        addiu   $sp, $sp, 8
        jr      $ra
