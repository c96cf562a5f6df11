# A judge that plays the guessing game by halving the range. It reads what the submission prints as
# lines that open with "> ", then "?" if that waits for input or "." if it has ended. It answers
# each of those two with one line: "send TEXT", "pass" or "fail REASON".

.eqv LOWEST     1
.eqv HIGHEST    1000
.eqv LINE_SIZE  256

.macro say(%text)
        .data
text:   .asciiz %text
        .text
        la      $a0, text
        li      $v0, 4
        syscall
.end_macro

        .data
line:   .space  LINE_SIZE
words:  .word   high, low, correct      # hint N is bit N of what `listen` returns
high:   .asciiz "too high"
low:    .asciiz "too low"
correct: .asciiz "correct"

        .text
main:   li      $s0, LOWEST             # the secret is from $s0 to $s1
        li      $s1, HIGHEST
        jal     listen
        move    $a0, $s0
        jal     send
        jal     listen
        move    $a0, $s1
        jal     send
        jal     listen
guess:  bgt     $s0, $s1, lied
        addu    $s2, $s0, $s1
        srl     $s2, $s2, 1
        move    $a0, $s2
        jal     send
        jal     listen
        beq     $v0, 1, lower
        beq     $v0, 2, higher
        beq     $v0, 4, won
        say("fail a guess must get exactly one of 'too high', 'too low' and 'correct'\n")
        j       end
lower:  addiu   $s1, $s2, -1
        j       guess
higher: addiu   $s0, $s2, 1
        j       guess
lied:   say("fail no number fits all of the hints\n")
        j       end
won:    say("pass\n")
end:    li      $v0, 10
        syscall

# send: sends the number in $a0.
send:   move    $t0, $a0
        say("send ")
        move    $a0, $t0
        li      $v0, 1
        syscall
        say("\n")
        jr      $ra

# listen: reads the submission's turn, and returns a bit for each hint in it.
listen: li      $t0, 0                  # the hints
next_line:
        la      $a0, line
        li      $a1, LINE_SIZE
        li      $v0, 8
        syscall
        lbu     $t1, 0($a0)
        bne     $t1, '>', heard
next_place:                             # try each word at $a0
        li      $t1, 0
next_word:
        sll     $t2, $t1, 2
        lw      $t2, words($t2)
        move    $t3, $a0
next_letter:
        lbu     $t4, 0($t2)
        beqz    $t4, found
        lbu     $t5, 0($t3)
        beqz    $t5, tried
        ori     $t5, $t5, 0x20          # lower case
        addiu   $t2, $t2, 1
        addiu   $t3, $t3, 1
        beq     $t4, $t5, next_letter
        j       tried
found:  li      $t4, 1
        sllv    $t4, $t4, $t1
        or      $t0, $t0, $t4
tried:  addiu   $t1, $t1, 1
        blt     $t1, 3, next_word
        addiu   $a0, $a0, 1
        lbu     $t1, 0($a0)
        bnez    $t1, next_place
        j       next_line
heard:  move    $v0, $t0
        jr      $ra
