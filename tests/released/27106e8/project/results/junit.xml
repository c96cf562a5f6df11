<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="Project" tests="18" failures="7" errors="0">
  <testsuite name="first" tests="6" failures="0" errors="0">
    <properties><property name="score" value="7"/></properties>
    <testcase classname="first" name="the first frame"/>
    <testcase classname="first" name="two keys"/>
    <testcase classname="first" name="one unit"/>
    <testcase classname="first" name="doubles"/>
    <testcase classname="first" name="starts at main"/>
    <testcase classname="first" name="starts elsewhere"/>
  </testsuite>
  <testsuite name="second" tests="6" failures="3" errors="0">
    <properties><property name="score" value="3"/></properties>
    <testcase classname="second" name="the first frame"/>
    <testcase classname="second" name="two keys"><failure type="wrong-answer" message="the screen has #000000 in column 1, row 0, not #ff0000">Keys:
    dd&#60;2 sleeps&#62;&#60;stop&#62;
3 units of the screen are wrong. The first is in column 1, row 0.
Nothing was stored at its address, 0x10008004.
Expected on the left and got on the right, from column 0, row 0:
    aaa.....   a.......
    ........   a.......
    a.......   a.......
    ........   ........
    ........   ........
    ........   ........
    ........   ........
    ........   ........
    a #ff0000
</failure></testcase>
    <testcase classname="second" name="one unit"><failure type="wrong-answer" message="the screen has #000000 in column 1, row 0, not #ff0000">Keys:
    d&#60;2 sleeps&#62;&#60;stop&#62;
1 unit of the screen is wrong. The first is in column 1, row 0.
Nothing was stored at its address, 0x10008004.
Expected on the left and got on the right, from column 0, row 0:
    aa......   a.......
    a.......   a.......
    ........   ........
    ........   ........
    ........   ........
    ........   ........
    ........   ........
    ........   ........
    a #ff0000
</failure></testcase>
    <testcase classname="second" name="doubles"/>
    <testcase classname="second" name="starts at main"><failure type="wrong-answer" message="the output has &#34;2&#34; on line 1, not &#34;1&#34;">Expected:
    1
Got:
    2
The first difference was printed by hello.asm:6:
    syscall
</failure></testcase>
    <testcase classname="second" name="starts elsewhere"/>
  </testsuite>
  <testsuite name="third" tests="6" failures="4" errors="0">
    <properties><property name="score" value="2"/></properties>
    <testcase classname="third" name="the first frame"><failure type="no-submission" message="there is no draw.asm"></failure></testcase>
    <testcase classname="third" name="two keys"><failure type="no-submission" message="there is no draw.asm"></failure></testcase>
    <testcase classname="third" name="one unit"><failure type="no-submission" message="there is no draw.asm"></failure></testcase>
    <testcase classname="third" name="doubles"><failure type="assembly-error" message="this form of &#39;mul&#39; is a pseudo-instruction, and those are switched off"></failure></testcase>
    <testcase classname="third" name="starts at main"/>
    <testcase classname="third" name="starts elsewhere"/>
    <system-err>double.asm:2:9: error: this form of &#39;mul&#39; is a pseudo-instruction, and those are switched off [pseudo-instruction]
    2 | double: mul     $v0, $a0, 2
      |         ^~~
  note: &#39;mul&#39; is written
      mul rd, rs, rt             rd = the low 32 bits of rs * rt; also sets hi and lo
</system-err>
  </testsuite>
</testsuites>
