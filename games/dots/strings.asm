# Matching the start of a string. Strings end in a zero byte. Each routine
# returns the rest of the string, or 0 if the string starts with something else.

.eqv RADIX              10

        .text
        .globl  string_skip_word, string_skip_letter, string_skip_number

# string_skip_word: steps over a given word.
#   in:  $a0 = the string, $a1 = the word
#   out: $v0 = the rest, or 0
string_skip_word:
        move    $v0, $a0
word_next:
        lbu     $t0, 0($a1)
        beqz    $t0, word_return
        lbu     $t1, 0($v0)
        addiu   $a1, $a1, 1
        addiu   $v0, $v0, 1
        beq     $t0, $t1, word_next
        li      $v0, 0
word_return:
        jr      $ra

# string_skip_letter: steps over one small letter.
#   in:  $a0 = the string
#   out: $v0 = the rest, or 0; $v1 = the letter
string_skip_letter:
        li      $v0, 0
        lbu     $v1, 0($a0)
        blt     $v1, 'a', letter_return
        bgt     $v1, 'z', letter_return
        addiu   $v0, $a0, 1
letter_return:
        jr      $ra

# string_skip_number: steps over a decimal number, which may have a minus sign.
#   in:  $a0 = the string
#   out: $v0 = the rest, or 0; $v1 = the low 32 bits of the number
string_skip_number:
        li      $v0, 0
        li      $v1, 0
        lbu     $t0, 0($a0)
        seq     $t1, $t0, '-'           # 1 if negative
        addu    $a0, $a0, $t1
number_digit:
        lbu     $t0, 0($a0)
        subiu   $t0, $t0, '0'
        bgeu    $t0, RADIX, number_end
        mul     $v1, $v1, RADIX
        addu    $v1, $v1, $t0
        addiu   $a0, $a0, 1
        move    $v0, $a0
        j       number_digit
number_end:
        beqz    $t1, number_return
        negu    $v1, $v1
number_return:
        jr      $ra
