# Dialogs: asks for a number in a box, doubles it, and offers another go.

.eqv OK                 0               # what int_dialog leaves in $a1
.eqv CANCELLED          -2
.eqv YES                0               # what confirm_dialog leaves in $a0
.eqv INFORMATION        1               # kinds of message
.eqv WARNING            2

        .data
question: .asciiz "Which whole number shall I double?"
answer: .asciiz "Twice that is "
mistake: .asciiz "That was not a whole number."
another: .asciiz "Double another?"
goodbye: .asciiz "Goodbye!"

        .text
        .globl  main
main:   la      $a0, question
        li      $v0, 51                 # int_dialog: $a0 = the number
        syscall
        beq     $a1, CANCELLED, done
        bne     $a1, OK, refuse

        addu    $a1, $a0, $a0
        la      $a0, answer
        li      $v0, 56                 # show the text, then the number in $a1
        syscall

        la      $a0, another
        li      $v0, 50                 # confirm_dialog
        syscall
        beq     $a0, YES, main

done:   la      $a0, goodbye
        li      $a1, INFORMATION
        li      $v0, 55                 # message_dialog
        syscall
        li      $v0, 10                 # exit
        syscall

refuse: la      $a0, mistake
        li      $a1, WARNING
        li      $v0, 55                 # message_dialog
        syscall
        j       main
