#!/usr/bin/env bash
# Starts an interpreter for Zeppelin's server, which logs what it prints. It becomes the JVM, so signals reach that.
set -euo pipefail

while getopts d:c:p:r:i:l:g:u: option; do
  case $option in
    d) folder=$OPTARG ;;
    c) host=$OPTARG ;;
    p) port=$OPTARG ;;
    r) ports=$OPTARG ;;
    i) group=$OPTARG ;;
    l | g) ;;
    *) echo "Headless Zeppelin cannot run an interpreter as another user. Turn impersonation off." >&2; exit 2 ;;
  esac
done

if [[ $folder == */spark ]]; then
  # The driver's settings come from spark-defaults.conf, not from ZEPPELIN_SPARK_CONF, so none is on a command line.
  export SPARK_DIST_CLASSPATH="$folder/*"
  exec "$SPARK_HOME/bin/spark-submit" --class dev.airdock.zeppelin.DriverProcess spark-internal \
    "$host" "$port" "$group" "$ports"
fi
exec "$JAVA_HOME/bin/java" "@$ZEPPELIN_CONF_DIR/interpreter.options" -cp "$ZEPPELIN_HOME/logging:$ZEPPELIN_HOME/lib/*" \
  org.apache.zeppelin.interpreter.remote.RemoteInterpreterServer "$host" "$port" "$group" "$ports"
