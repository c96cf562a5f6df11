# Floating point: finds a square root by Newton's method. If g is a guess at
# the root of x, then the average of g and x / g is a better one.
#
# Try this: step through it with the floating-point registers in view. A double
# takes two of them, so only the even ones are named.

        .data
half:   .double 0.5
close:  .double 0.000000000001          # near enough, as a share of the guess
prompt: .asciiz "Square root of: "
refusal: .asciiz "The number must be above 0.\n"

        .text
        .globl  main
main:   la      $a0, prompt
        li      $v0, 4                  # print_string
        syscall
        li      $v0, 7                  # read_double: $f0 = x
        syscall
        mtc1    $zero, $f2
        cvt.d.w $f2, $f2                # the integer 0 becomes 0.0
        c.lt.d  $f2, $f0                # a comparison sets a flag
        bc1f    refuse                  # and this branches if it is false

        l.d     $f2, half
        l.d     $f4, close
        mov.d   $f12, $f0               # the first guess is x itself

better: mov.d   $f6, $f12               # the old guess
        div.d   $f8, $f0, $f6
        add.d   $f8, $f8, $f6
        mul.d   $f12, $f8, $f2          # the new one
        li      $v0, 3                  # print_double prints $f12
        syscall
        li      $a0, '\n'
        li      $v0, 11                 # print_char
        syscall

        sub.d   $f8, $f12, $f6
        abs.d   $f8, $f8                # how far the guess moved
        mul.d   $f10, $f12, $f4
        c.lt.d  $f10, $f8
        bc1t    better
        j       done

refuse: la      $a0, refusal
        li      $v0, 4                  # print_string
        syscall
done:   li      $v0, 10                 # exit
        syscall
