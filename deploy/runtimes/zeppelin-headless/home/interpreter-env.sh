# Read by the launcher's interpreter.sh.

# This Scala back end sends executors what they need by itself.
application=(spark-internal)

# The Markdown interpreter is among the server's libraries.
if [[ $folder == */md ]]; then
  classes+=":$ZEPPELIN_HOME/lib/*"
fi
