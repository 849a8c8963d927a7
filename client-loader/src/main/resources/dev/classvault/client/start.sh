#!/bin/sh
# Starts @APP@. JAVA_HOME chooses the Java, and JAVA_OPTS adds JVM options.
# It saves one process start over `java -jar @APP@.jar`, which behaves the same.

cv_self=$0
while [ -h "$cv_self" ]; do
  cv_link=$(readlink "$cv_self")
  case $cv_link in
    /*) cv_self=$cv_link ;;
    *) cv_self=$(dirname -- "$cv_self")/$cv_link ;;
  esac
done
case $cv_self in
  */*) cv_jar=${cv_self%/*}/@APP@.jar ;;
  *) cv_jar=./@APP@.jar ;;
esac

if [ -n "$JAVA_HOME" ]; then cv_java=$JAVA_HOME/bin/java; else cv_java=$(command -v java); fi
if [ ! -x "$cv_java" ]; then
  printf 'classvault: there is no Java at %s.\n' "${cv_java:-any folder of PATH}" >&2
  echo "Install Java 17 or later, and set JAVA_HOME to it." >&2
  exit 78
fi

case $HOME in /*) cv_user=$HOME ;; *) cv_user= ;; esac
if [ -n "$CLASSVAULT_CACHE" ]; then cv_cache=$CLASSVAULT_CACHE
elif [ -n "$XDG_CACHE_HOME" ]; then cv_cache=$XDG_CACHE_HOME/classvault
elif [ -d /System/Library ]; then cv_cache=$cv_user/Library/Caches/classvault
else cv_cache=$cv_user/.cache/classvault
fi

# For a first launch. The launcher starts another JVM if its release needs more.
cv_options='-Dclassvault.options=begin
-Djava.system.class.loader=dev.classvault.client.boot.SystemLoader
-XX:-PrintWarnings
-Xlog:cds*=off
-XX:+DisableAttachMechanism
-XX:-CreateCoredumpOnCrash
-XX:CompileCommand=quiet
-XX:CompileCommand=CompileThresholdScaling,com.sun.crypto.provider.GHASH::update,0.001
-XX:CompileCommand=CompileThresholdScaling,com.sun.crypto.provider.CounterMode::crypt,0.001
-XX:CompileCommand=CompileThresholdScaling,sun.security.provider.SHA2::implCompress,0.001
-XX:+UnlockExperimentalVMOptions
-XX:SymbolTableSize=524288
-Dclassvault.options=base'

# The launcher records a Java, a jar and its options, then "==", then all that again.
cv_nl='
'
cv_known=
cv_record=$cv_cache/@CACHE_FOLDER@/start
if [ -f "$cv_record" ] && [ -O "$cv_record" ] && [ -O "${cv_record%/*}" ] && [ -r "$cv_record" ]; then
  cv_first= cv_second=
  {
    while IFS= read -r cv_line && [ "$cv_line" != == ]; do cv_first=$cv_first$cv_line$cv_nl; done
    while IFS= read -r cv_line; do cv_second=$cv_second$cv_line$cv_nl; done
  } <"$cv_record"
  cv_rest=${cv_first#*"$cv_nl"}
  if [ "$cv_first" = "$cv_second" ] && [ "${cv_first%%"$cv_nl"*}" -ef "$cv_java" ] && [ "${cv_rest%%"$cv_nl"*}" -ef "$cv_jar" ]; then
    cv_options=${cv_rest#*"$cv_nl"}
    cv_known=yes
  fi
fi

# Java 17 to 25 know these options. With another, or with a wrapper that hides which Java it
# starts, the jar decides.
if [ -z "$cv_known" ]; then
  cv_home=$(readlink -f -- "$cv_java" 2>/dev/null)
  grep -Eqs '^JAVA_VERSION="(1[7-9]|2[0-5])' "${cv_home%/bin/java}/release" || cv_options=
  ! grep -qis '^JVM_VARIANT="openj9' "${cv_home%/bin/java}/release" || cv_options=
fi

# A license's text goes through a free descriptor, so that the application's children do not inherit it.
case $CLASSVAULT_LICENSE in *LICENSE-----*)
  for cv_fd in 8 7 6 5 4 3; do
    if [ -e /dev/fd/2 ] && [ ! -e /dev/fd/$cv_fd ]; then
      # Some shells need a temporary file for this, and without one leave the text to the launcher.
      if (eval ": <<EOF$cv_nl.${cv_nl}EOF") 2>/dev/null; then
        eval "exec $cv_fd<<EOF$cv_nl\$CLASSVAULT_LICENSE${cv_nl}EOF"
        unset CLASSVAULT_LICENSE
        export CLASSVAULT_LICENSE_FD=$$:$cv_fd
      fi
      break
    fi
  done
esac

set -f
cv_entry=@ENTRY@
set -- $JAVA_OPTS ${cv_entry:+"-Dclassvault.entry=$cv_entry"} -jar "$cv_jar" "$@"
IFS=$cv_nl
exec "$cv_java" $cv_options "$@"
