# Files: reads message.txt, and writes it in capitals to shouted.txt.
#
# Press Run, and the new file appears in the list. Then edit message.txt and
# run this again. MARS looks for the file in the folder that it was started in.

.eqv READ               0               # ways to open a file
.eqv WRITE              1
.eqv BUFFER_SIZE        64

        .data
source: .asciiz "message.txt"
target: .asciiz "shouted.txt"
success: .asciiz "Wrote shouted.txt\n"
failure: .asciiz "Could not open a file\n"
buffer: .space  BUFFER_SIZE

        .text
        .globl  main
main:   la      $a0, source
        li      $a1, READ
        li      $v0, 13                 # open: $v0 = a descriptor, or -1
        syscall
        bltz    $v0, failed
        move    $s0, $v0

        la      $a0, target
        li      $a1, WRITE
        li      $v0, 13                 # open
        syscall
        bltz    $v0, failed
        move    $s1, $v0

copy:   move    $a0, $s0
        la      $a1, buffer
        li      $a2, BUFFER_SIZE
        li      $v0, 14                 # read: $v0 = how many bytes, 0 at the end
        syscall
        blez    $v0, close
        move    $s2, $v0

        li      $t0, 0
letter: lbu     $t1, buffer($t0)
        blt     $t1, 'a', next
        bgt     $t1, 'z', next
        addi    $t1, $t1, -32           # 'A' is 32 before 'a'
        sb      $t1, buffer($t0)
next:   addi    $t0, $t0, 1
        blt     $t0, $s2, letter

        move    $a0, $s1
        la      $a1, buffer
        move    $a2, $s2
        li      $v0, 15                 # write
        syscall
        j       copy

close:  move    $a0, $s0
        li      $v0, 16                 # close
        syscall
        move    $a0, $s1
        li      $v0, 16                 # close
        syscall
        la      $a0, success
        j       finish

failed: la      $a0, failure
finish: li      $v0, 4                  # print_string
        syscall
        li      $v0, 10                 # exit
        syscall
