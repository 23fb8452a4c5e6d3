<!-- The tests' own clients are refused on purpose, and would fill the output with it. -->
<configuration>
  <root level="OFF"/>
</configuration>
