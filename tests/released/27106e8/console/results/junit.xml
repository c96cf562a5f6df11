<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="Console" tests="55" failures="42" errors="0">
  <testsuite name="201" tests="11" failures="0" errors="0">
    <properties><property name="score" value="11"/></properties>
    <testcase classname="201" name="as the reference"/>
    <testcase classname="201" name="from a file"/>
    <testcase classname="201" name="loosely"/>
    <testcase classname="201" name="contains"/>
    <testcase classname="201" name="numbers"/>
    <testcase classname="201" name="last numbers"/>
    <testcase classname="201" name="an expression"/>
    <testcase classname="201" name="a file and a status"/>
    <testcase classname="201" name="a dialogue"/>
    <testcase classname="201" name="a judge in MIPS"/>
    <testcase classname="201" name="a judge that is a command"/>
  </testsuite>
  <testsuite name="202" tests="11" failures="9" errors="0">
    <properties><property name="score" value="0.36"/></properties>
    <testcase classname="202" name="as the reference"><failure type="wrong-answer" message="the output has &#34;Sum -1&#34; on line 2, not &#34;Sum 5&#34;">Arguments: in.txt
Random numbers: 14
Input:
    2
    3
in.txt:
    copy me
sum.asm:9:9: warning: the program runs off the end of its code [fall-through]
    9 |         syscall
      |         ^~~~~~~
sum.asm:44:9: note: in macro &#39;call&#39;, used here
   44 |         call(9)
      |         ^~~~~~~
  help: end it with li $v0, 10 and syscall
Expected:
    Two numbers:
    Sum 5
    Die 2
Got:
    Two numbers:
    Sum -1
    Die 2
The first difference was printed by sum.asm:35:
    call(1)
</failure></testcase>
    <testcase classname="202" name="from a file"><failure type="wrong-answer" message="the output has &#34;Sum -1&#34; on line 2, not &#34;Sum 5&#34;">Arguments: in.txt
Random numbers: 14
Input:
    2
    3
in.txt:
    copy me
sum.asm:9:9: warning: the program runs off the end of its code [fall-through]
    9 |         syscall
      |         ^~~~~~~
sum.asm:44:9: note: in macro &#39;call&#39;, used here
   44 |         call(9)
      |         ^~~~~~~
  help: end it with li $v0, 10 and syscall
Expected:
    Two numbers:
    Sum 5
    Die 2
Got:
    Two numbers:
    Sum -1
    Die 2
The first difference was printed by sum.asm:35:
    call(1)
</failure></testcase>
    <testcase classname="202" name="loosely"><failure type="wrong-answer" message="the output has &#34;Sum -1&#34; on line 2, not &#34;sum 5&#34;">Arguments: in.txt
Random numbers: 14
Input:
    2
    3
in.txt:
    copy me
sum.asm:9:9: warning: the program runs off the end of its code [fall-through]
    9 |         syscall
      |         ^~~~~~~
sum.asm:44:9: note: in macro &#39;call&#39;, used here
   44 |         call(9)
      |         ^~~~~~~
  help: end it with li $v0, 10 and syscall
Expected:
    TWO  numbers:
    sum 5
    DIE 2
Got:
    Two numbers:
    Sum -1
    Die 2
The first difference was printed by sum.asm:35:
    call(1)
</failure></testcase>
    <testcase classname="202" name="contains"><failure type="wrong-answer" message="the output lacks &#34;Sum 5&#34;">Arguments: in.txt
Random numbers: 14
Input:
    2
    3
in.txt:
    copy me
sum.asm:9:9: warning: the program runs off the end of its code [fall-through]
    9 |         syscall
      |         ^~~~~~~
sum.asm:44:9: note: in macro &#39;call&#39;, used here
   44 |         call(9)
      |         ^~~~~~~
  help: end it with li $v0, 10 and syscall
Got:
    Two numbers:
    Sum -1
    Die 2
The last output was printed by sum.asm:41:
    call(1)
</failure></testcase>
    <testcase classname="202" name="numbers"><failure type="wrong-answer" message="the output has -1 as number 1, not 5.1">Arguments: in.txt
Random numbers: 14
Input:
    2
    3
in.txt:
    copy me
sum.asm:9:9: warning: the program runs off the end of its code [fall-through]
    9 |         syscall
      |         ^~~~~~~
sum.asm:44:9: note: in macro &#39;call&#39;, used here
   44 |         call(9)
      |         ^~~~~~~
  help: end it with li $v0, 10 and syscall
Expected:
    5.1 2
Got:
    Two numbers:
    Sum -1
    Die 2
The first difference was printed by sum.asm:35:
    call(1)
</failure></testcase>
    <testcase classname="202" name="last numbers"/>
    <testcase classname="202" name="an expression"><failure type="wrong-answer" message="the output has no match for &#34;^Sum \d+$&#34;">Arguments: in.txt
Random numbers: 14
Input:
    2
    3
in.txt:
    copy me
sum.asm:9:9: warning: the program runs off the end of its code [fall-through]
    9 |         syscall
      |         ^~~~~~~
sum.asm:44:9: note: in macro &#39;call&#39;, used here
   44 |         call(9)
      |         ^~~~~~~
  help: end it with li $v0, 10 and syscall
Got:
    Two numbers:
    Sum -1
    Die 2
The last output was printed by sum.asm:41:
    call(1)
</failure></testcase>
    <testcase classname="202" name="a file and a status"><failure type="wrong-answer" message="the exit status is 0, not 5">Arguments: in.txt
Random numbers: 14
Input:
    2
    3
in.txt:
    copy me
sum.asm:9:9: warning: the program runs off the end of its code [fall-through]
    9 |         syscall
      |         ^~~~~~~
sum.asm:44:9: note: in macro &#39;call&#39;, used here
   44 |         call(9)
      |         ^~~~~~~
  help: end it with li $v0, 10 and syscall
</failure></testcase>
    <testcase classname="202" name="a dialogue"><failure type="wrong-answer" message="at step 5 the output has no match for &#34;Sum 42\b&#34;">Arguments: in.txt
in.txt: nothing
sum.asm:9:9: warning: the program runs off the end of its code [fall-through]
    9 |         syscall
      |         ^~~~~~~
sum.asm:44:9: note: in macro &#39;call&#39;, used here
   44 |         call(9)
      |         ^~~~~~~
  help: end it with li $v0, 10 and syscall
The conversation:
    Two numbers:
    20
    22
    Sum -2
    Die 0
The last reply starts at sum.asm:33:
    call(4)
</failure></testcase>
    <testcase classname="202" name="a judge in MIPS"/>
    <testcase classname="202" name="a judge that is a command"><failure type="wrong-answer" message="the sum is wrong">Arguments: in.txt
in.txt: nothing
sum.asm:9:9: warning: the program runs off the end of its code [fall-through]
    9 |         syscall
      |         ^~~~~~~
sum.asm:44:9: note: in macro &#39;call&#39;, used here
   44 |         call(9)
      |         ^~~~~~~
  help: end it with li $v0, 10 and syscall
The conversation:
    Two numbers:
    8
    8
    Sum 0
    Die 0
The last reply starts at sum.asm:33:
    call(4)
</failure></testcase>
  </testsuite>
  <testsuite name="203" tests="11" failures="11" errors="0">
    <properties><property name="score" value="0"/></properties>
    <testcase classname="203" name="as the reference"><failure type="output-limit" message="the program wrote more than 200 bytes">Arguments: in.txt
Random numbers: 14
Input:
    2
    3
in.txt:
    copy me
It was still writing at sum.asm:3:
    syscall
Output:
    12345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345
</failure></testcase>
    <testcase classname="203" name="from a file"><failure type="output-limit" message="the program wrote more than 200 bytes">Arguments: in.txt
Random numbers: 14
Input:
    2
    3
in.txt:
    copy me
It was still writing at sum.asm:3:
    syscall
Output:
    12345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345
</failure></testcase>
    <testcase classname="203" name="loosely"><failure type="output-limit" message="the program wrote more than 200 bytes">Arguments: in.txt
Random numbers: 14
Input:
    2
    3
in.txt:
    copy me
It was still writing at sum.asm:3:
    syscall
Output:
    12345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345
</failure></testcase>
    <testcase classname="203" name="contains"><failure type="output-limit" message="the program wrote more than 200 bytes">Arguments: in.txt
Random numbers: 14
Input:
    2
    3
in.txt:
    copy me
It was still writing at sum.asm:3:
    syscall
Output:
    12345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345
</failure></testcase>
    <testcase classname="203" name="numbers"><failure type="output-limit" message="the program wrote more than 200 bytes">Arguments: in.txt
Random numbers: 14
Input:
    2
    3
in.txt:
    copy me
It was still writing at sum.asm:3:
    syscall
Output:
    12345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345
</failure></testcase>
    <testcase classname="203" name="last numbers"><failure type="output-limit" message="the program wrote more than 200 bytes">Arguments: in.txt
Random numbers: 14
Input:
    2
    3
in.txt:
    copy me
It was still writing at sum.asm:3:
    syscall
Output:
    12345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345
</failure></testcase>
    <testcase classname="203" name="an expression"><failure type="output-limit" message="the program wrote more than 200 bytes">Arguments: in.txt
Random numbers: 14
Input:
    2
    3
in.txt:
    copy me
It was still writing at sum.asm:3:
    syscall
Output:
    12345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345
</failure></testcase>
    <testcase classname="203" name="a file and a status"><failure type="output-limit" message="the program wrote more than 200 bytes">Arguments: in.txt
Random numbers: 14
Input:
    2
    3
in.txt:
    copy me
It was still writing at sum.asm:3:
    syscall
Output:
    12345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345
</failure></testcase>
    <testcase classname="203" name="a dialogue"><failure type="output-limit" message="the program wrote more than 200 bytes">Arguments: in.txt
in.txt: nothing
It was still writing at sum.asm:3:
    syscall
The conversation:
    12345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345
</failure></testcase>
    <testcase classname="203" name="a judge in MIPS"><failure type="output-limit" message="the program wrote more than 200 bytes">Arguments: in.txt
in.txt: nothing
It was still writing at sum.asm:3:
    syscall
The conversation:
    12345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345
</failure></testcase>
    <testcase classname="203" name="a judge that is a command"><failure type="output-limit" message="the program wrote more than 200 bytes">Arguments: in.txt
in.txt: nothing
It was still writing at sum.asm:3:
    syscall
The conversation:
    12345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345123451234512345
</failure></testcase>
  </testsuite>
  <testsuite name="204" tests="11" failures="11" errors="0">
    <properties><property name="score" value="0"/></properties>
    <testcase classname="204" name="as the reference"><failure type="assembly-error" message="there is no instruction or macro &#39;ad&#39;"></failure></testcase>
    <testcase classname="204" name="from a file"><failure type="assembly-error" message="there is no instruction or macro &#39;ad&#39;"></failure></testcase>
    <testcase classname="204" name="loosely"><failure type="assembly-error" message="there is no instruction or macro &#39;ad&#39;"></failure></testcase>
    <testcase classname="204" name="contains"><failure type="assembly-error" message="there is no instruction or macro &#39;ad&#39;"></failure></testcase>
    <testcase classname="204" name="numbers"><failure type="assembly-error" message="there is no instruction or macro &#39;ad&#39;"></failure></testcase>
    <testcase classname="204" name="last numbers"><failure type="assembly-error" message="there is no instruction or macro &#39;ad&#39;"></failure></testcase>
    <testcase classname="204" name="an expression"><failure type="assembly-error" message="there is no instruction or macro &#39;ad&#39;"></failure></testcase>
    <testcase classname="204" name="a file and a status"><failure type="assembly-error" message="there is no instruction or macro &#39;ad&#39;"></failure></testcase>
    <testcase classname="204" name="a dialogue"><failure type="assembly-error" message="there is no instruction or macro &#39;ad&#39;"></failure></testcase>
    <testcase classname="204" name="a judge in MIPS"><failure type="assembly-error" message="there is no instruction or macro &#39;ad&#39;"></failure></testcase>
    <testcase classname="204" name="a judge that is a command"><failure type="assembly-error" message="there is no instruction or macro &#39;ad&#39;"></failure></testcase>
    <system-err>sum.asm:1:9: error: there is no instruction or macro &#39;ad&#39; [unknown-instruction]
    1 |         ad      $t0, $t1, $t2
      |         ^~
  help: did you mean &#39;add&#39;?
</system-err>
  </testsuite>
  <testsuite name="205" tests="11" failures="11" errors="0">
    <properties><property name="score" value="0"/></properties>
    <testcase classname="205" name="as the reference"><failure type="input-ended" message="read_int has nothing to read: the input has ended">Arguments: in.txt
Random numbers: 14
Input:
    2
    3
in.txt:
    copy me
sum.asm:2:9: error: read_int has nothing to read: the input has ended [input-ended]
    2 |         syscall
      |         ^~~~~~~
  help: give the program more input, or check when it stops reading
</failure></testcase>
    <testcase classname="205" name="from a file"><failure type="input-ended" message="read_int has nothing to read: the input has ended">Arguments: in.txt
Random numbers: 14
Input:
    2
    3
in.txt:
    copy me
sum.asm:2:9: error: read_int has nothing to read: the input has ended [input-ended]
    2 |         syscall
      |         ^~~~~~~
  help: give the program more input, or check when it stops reading
</failure></testcase>
    <testcase classname="205" name="loosely"><failure type="input-ended" message="read_int has nothing to read: the input has ended">Arguments: in.txt
Random numbers: 14
Input:
    2
    3
in.txt:
    copy me
sum.asm:2:9: error: read_int has nothing to read: the input has ended [input-ended]
    2 |         syscall
      |         ^~~~~~~
  help: give the program more input, or check when it stops reading
</failure></testcase>
    <testcase classname="205" name="contains"><failure type="input-ended" message="read_int has nothing to read: the input has ended">Arguments: in.txt
Random numbers: 14
Input:
    2
    3
in.txt:
    copy me
sum.asm:2:9: error: read_int has nothing to read: the input has ended [input-ended]
    2 |         syscall
      |         ^~~~~~~
  help: give the program more input, or check when it stops reading
</failure></testcase>
    <testcase classname="205" name="numbers"><failure type="input-ended" message="read_int has nothing to read: the input has ended">Arguments: in.txt
Random numbers: 14
Input:
    2
    3
in.txt:
    copy me
sum.asm:2:9: error: read_int has nothing to read: the input has ended [input-ended]
    2 |         syscall
      |         ^~~~~~~
  help: give the program more input, or check when it stops reading
</failure></testcase>
    <testcase classname="205" name="last numbers"><failure type="input-ended" message="read_int has nothing to read: the input has ended">Arguments: in.txt
Random numbers: 14
Input:
    2
    3
in.txt:
    copy me
sum.asm:2:9: error: read_int has nothing to read: the input has ended [input-ended]
    2 |         syscall
      |         ^~~~~~~
  help: give the program more input, or check when it stops reading
</failure></testcase>
    <testcase classname="205" name="an expression"><failure type="input-ended" message="read_int has nothing to read: the input has ended">Arguments: in.txt
Random numbers: 14
Input:
    2
    3
in.txt:
    copy me
sum.asm:2:9: error: read_int has nothing to read: the input has ended [input-ended]
    2 |         syscall
      |         ^~~~~~~
  help: give the program more input, or check when it stops reading
</failure></testcase>
    <testcase classname="205" name="a file and a status"><failure type="input-ended" message="read_int has nothing to read: the input has ended">Arguments: in.txt
Random numbers: 14
Input:
    2
    3
in.txt:
    copy me
sum.asm:2:9: error: read_int has nothing to read: the input has ended [input-ended]
    2 |         syscall
      |         ^~~~~~~
  help: give the program more input, or check when it stops reading
</failure></testcase>
    <testcase classname="205" name="a dialogue"><failure type="wrong-answer" message="at step 1 the output lacks &#34;Two numbers&#34;">Arguments: in.txt
in.txt: nothing
The conversation: nothing
</failure></testcase>
    <testcase classname="205" name="a judge in MIPS"><failure type="step-limit" message="the program was still running after 5000 instructions">Arguments: in.txt
in.txt: nothing
sum.asm:1:9: error: still running after 5000 steps, in the loop at more [step-limit]
    1 | more:   li      $v0, 5
      |         ^~~~~~~~~~~~~~
sum.asm:3:9: note: the loop goes back from here
    3 |         j       more
      |         ^~~~~~~~~~~~
  help: no branch leaves this loop; add a test, or check this label
The conversation:
    ...
    1
    1
    1
    1
    1
    1
    1
    1
    1
</failure></testcase>
    <testcase classname="205" name="a judge that is a command"><failure type="step-limit" message="the program was still running after 5000 instructions">Arguments: in.txt
in.txt: nothing
sum.asm:1:9: error: still running after 5000 steps, in the loop at more [step-limit]
    1 | more:   li      $v0, 5
      |         ^~~~~~~~~~~~~~
sum.asm:3:9: note: the loop goes back from here
    3 |         j       more
      |         ^~~~~~~~~~~~
  help: no branch leaves this loop; add a test, or check this label
The conversation:
    ...
    8
    8
    8
    8
    8
    8
    8
    8
    8
</failure></testcase>
  </testsuite>
</testsuites>
