<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="Functions" tests="35" failures="18" errors="0">
  <testsuite name="101" tests="7" failures="0" errors="0">
    <properties><property name="score" value="9.5"/></properties>
    <testcase classname="101" name="three numbers"/>
    <testcase classname="101" name="quickly"/>
    <testcase classname="101" name="upper case"/>
    <testcase classname="101" name="a global"/>
    <testcase classname="101" name="a double"/>
    <testcase classname="101" name="on the stack"/>
    <testcase classname="101" name="factorial"/>
  </testsuite>
  <testsuite name="102" tests="7" failures="2" errors="0">
    <properties><property name="score" value="3.65"/></properties>
    <testcase classname="102" name="three numbers"/>
    <testcase classname="102" name="quickly"><failure type="rule" message="it does not restore $s0, and it takes more than its budget of 25 instructions">Call: sum([-1, 16, 3], 3)
A function that uses $s0 must save it first and restore it.
It is first changed at hw.asm:5:
    next:   lw      $s0, 0($a0)
The answer is right, after 29 instructions.
</failure></testcase>
    <testcase classname="102" name="upper case"><failure type="convention" message="it does not restore $s0">Call: upper(&#34;abc&#34;)
A function that uses $s0 must save it first and restore it.
It is first changed at hw.asm:14:
    upper:  lbu     $s0, 0($a0)
</failure></testcase>
    <testcase classname="102" name="a global"/>
    <testcase classname="102" name="a double"/>
    <testcase classname="102" name="on the stack"/>
    <testcase classname="102" name="factorial"/>
  </testsuite>
  <testsuite name="103" tests="7" failures="6" errors="0">
    <properties><property name="score" value="0"/></properties>
    <testcase classname="103" name="three numbers"><failure type="fault" message="cannot load a word at 0x10040021, which is not a multiple of 4">Call: sum([1, 2, 3], 3)
work.asm:5:9: error: cannot load a word at 0x10040021, which is not a multiple of 4 [misaligned]
    5 | next:   lw      $t0, 1($a0)
      |         ^~~~~~~~~~~~~~~~~~~
  note: $a0 holds 0x10040020
  help: an offset counts bytes, so the next word is at offset 4
</failure></testcase>
    <testcase classname="103" name="quickly"><failure type="fault" message="cannot load a word at 0x10040021, which is not a multiple of 4">Call: sum([-1, 16, 3], 3)
work.asm:5:9: error: cannot load a word at 0x10040021, which is not a multiple of 4 [misaligned]
    5 | next:   lw      $t0, 1($a0)
      |         ^~~~~~~~~~~~~~~~~~~
  note: $a0 holds 0x10040020
  help: an offset counts bytes, so the next word is at offset 4
</failure></testcase>
    <testcase classname="103" name="upper case"><failure type="missing-label" message="there is no label &#39;upper&#39;">There is a label &#39;Upper&#39;. The name must be spelt exactly.
</failure></testcase>
    <testcase classname="103" name="a global"><failure type="wrong-answer" message="ticks is 43, not 42">Call: tick()
Given: ticks = 41
Given: $t9 = 97
</failure></testcase>
    <testcase classname="103" name="a double"><failure type="step-limit" message="the program was still running after 2000 instructions">Call: twice(1.25)
work.asm:22:9: error: still running after 2000 steps, in the loop at twice [step-limit]
   22 | twice:  j       twice
      |         ^~~~~~~~~~~~~
work.asm:22:9: note: the loop goes back from here
   22 | twice:  j       twice
      |         ^~~~~~~~~~~~~
  help: no branch leaves this loop; add a test, or check this label
</failure></testcase>
    <testcase classname="103" name="on the stack"><failure type="no-return" message="fifth ended the program instead of returning">Call: fifth(1, 2, 3, room for 4 bytes, 5)
The program was ended at work.asm:25:
    syscall
A function must end with jr $ra.
</failure></testcase>
    <testcase classname="103" name="factorial"/>
  </testsuite>
  <testsuite name="104" tests="7" failures="3" errors="0">
    <properties><property name="score" value="6"/></properties>
    <testcase classname="104" name="three numbers"/>
    <testcase classname="104" name="quickly"/>
    <testcase classname="104" name="upper case"/>
    <testcase classname="104" name="a global"/>
    <testcase classname="104" name="a double"><failure type="rule" message="recursion"></failure></testcase>
    <testcase classname="104" name="on the stack"><failure type="rule" message="recursion"></failure></testcase>
    <testcase classname="104" name="factorial"><failure type="rule" message="recursion"></failure></testcase>
  </testsuite>
  <testsuite name="105" tests="7" failures="7" errors="0">
    <properties><property name="score" value="0"/></properties>
    <testcase classname="105" name="three numbers"><failure type="no-submission" message="nothing was handed in"></failure></testcase>
    <testcase classname="105" name="quickly"><failure type="no-submission" message="nothing was handed in"></failure></testcase>
    <testcase classname="105" name="upper case"><failure type="no-submission" message="nothing was handed in"></failure></testcase>
    <testcase classname="105" name="a global"><failure type="no-submission" message="nothing was handed in"></failure></testcase>
    <testcase classname="105" name="a double"><failure type="no-submission" message="nothing was handed in"></failure></testcase>
    <testcase classname="105" name="on the stack"><failure type="no-submission" message="nothing was handed in"></failure></testcase>
    <testcase classname="105" name="factorial"><failure type="no-submission" message="nothing was handed in"></failure></testcase>
  </testsuite>
</testsuites>
