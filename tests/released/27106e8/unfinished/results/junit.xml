<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="Unfinished" tests="1" failures="0" errors="1">
  <testsuite name="first" tests="1" failures="0" errors="1">
    <properties><property name="score" value=""/></properties>
    <testcase classname="first" name="judged"><error type="internal-error" message="the judge could not be run, or ended without an answer">The conversation: nothing
</error></testcase>
  </testsuite>
</testsuites>
