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

# For a first launch, as JvmOptions has them. The launcher starts another JVM if its release needs more.
cv_base='-Dclassvault.options=begin
-XX:+DisableAttachMechanism
-XX:-CreateCoredumpOnCrash
-XX:CompileCommand=quiet
-XX:CompileCommand=CompileThresholdScaling,com.sun.crypto.provider.GHASH::update,0.001
-XX:CompileCommand=CompileThresholdScaling,com.sun.crypto.provider.CounterMode::crypt,0.001
-XX:CompileCommand=CompileThresholdScaling,sun.security.provider.SHA2::implCompress,0.001
-Xlog:cds*=off
-XX:+UnlockExperimentalVMOptions
-XX:SymbolTableSize=524288
-Dclassvault.options=base'

cv_nl='
'
cv_folder=$cv_cache/@CACHE_FOLDER@
cv_record=$cv_folder/start

# A JVM deletes its marker once it has started. If one is left behind, the recorded options have
# stopped working. In a container, the process that left it may have had this one's id.
for cv_marker in "$cv_folder"/.tmp-start-*; do
  if [ -O "$cv_marker" ] && { [ "${cv_marker##*-}" = $$ ] || ! kill -0 "${cv_marker##*-}" 2>/dev/null; }; then
    rm -f -- "$cv_marker" "$cv_record" 2>/dev/null
  fi
done

# The launcher records a Java, a jar and its options, then "--", then all that again.
cv_options= cv_marker=
if [ -f "$cv_record" ] && [ -O "$cv_record" ] && [ -O "$cv_folder" ] && [ -r "$cv_record" ]; then
  cv_first= cv_second=
  {
    while IFS= read -r cv_line && [ "$cv_line" != -- ]; do cv_first=$cv_first$cv_line$cv_nl; done
    while IFS= read -r cv_line; do cv_second=$cv_second$cv_line$cv_nl; done
  } <"$cv_record"
  cv_rest=${cv_first#*"$cv_nl"}
  if [ "$cv_first" = "$cv_second" ] && [ "${cv_first%%"$cv_nl"*}" -ef "$cv_java" ] && [ "${cv_rest%%"$cv_nl"*}" -ef "$cv_jar" ]; then
    cv_options=${cv_rest#*"$cv_nl"}
    cv_marker=$cv_folder/.tmp-start-$$
    # Without a marker a broken record could never be dropped, so it serves only if it has no release options.
    true 2>/dev/null >"$cv_marker" || case $cv_options in *=base"$cv_nl") ;; *) cv_options= ;; esac
  fi
fi

# Java 17 to 25 know the options for a first launch. With another, or with a wrapper that hides
# which Java it starts, the jar decides.
if [ -z "$cv_options" ]; then
  cv_home=$(readlink -f -- "$cv_java" 2>/dev/null)
  if grep -Eqs '^JAVA_VERSION="(1[7-9]|2[0-5])' "${cv_home%/bin/java}/release" &&
    ! grep -qis '^JVM_VARIANT="openj9' "${cv_home%/bin/java}/release"; then
    cv_options=$cv_base
  fi
fi

# A JVM that has opened a port cannot be replaced if the release needs other options. So if any
# option may open one, a JVM without it checks the license first, and names the right options.
cv_given="$JAVA_TOOL_OPTIONS $JDK_JAVA_OPTIONS $JAVA_OPTS $_JAVA_OPTIONS"
case ${CLASSVAULT_MODE:-run}" $cv_given$cv_options" in
  run*-javaagent:* | run*-agentlib:* | run*-agentpath:* | run*-Xrun* | run*' @'*)
    case $CLASSVAULT_LICENSE in /dev/fd/*) CLASSVAULT_LICENSE=$(cat "$CLASSVAULT_LICENSE") ;; esac
    cv_named=$(
      unset JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS
      CLASSVAULT_WITHHELD_OPTIONS=$cv_given "$cv_java" -Xlog:disable -XX:TieredStopAtLevel=1 \
        -XX:+UseSerialGC -XX:+DisableAttachMechanism -XX:-CreateCoredumpOnCrash \
        -jar "$cv_jar" </dev/null 2>/dev/null
    ) && cv_options=$cv_named
    ;;
esac

# The JVM refuses a CDS archive beside an AOT cache.
case $cv_given$cv_options in *-XX:AOT*-XX:SharedArchiveFile=*-XX:+VerifySharedSpaces*)
  cv_options=${cv_options%%-XX:SharedArchiveFile=*}${cv_options#*-XX:+VerifySharedSpaces"$cv_nl"}
esac

@KEEP_VARIABLES@
set -f
cv_entry=@ENTRY@
set -- $JAVA_OPTS ${cv_entry:+"-Dclassvault.entry=$cv_entry"} -jar "$cv_jar" "$@"
IFS=$cv_nl
if [ -n "$cv_options" ]; then
  # The marker goes after the first option, so that it counts as one of the launcher's.
  set -- ${cv_options%%"$cv_nl"*} ${cv_marker:+"-Dclassvault.start-marker=$cv_marker"} ${cv_options#*"$cv_nl"} "$@"
fi
unset IFS
exec ${cv_env:+env "$cv_env"} "$cv_java" "$@"
