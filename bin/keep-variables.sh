# dash drops the variables whose names it cannot use, such as spring.profiles.active. env restores
# each from another variable, so that no value stands on a command line.
# Use it as: exec ${cv_env:+env "$cv_env"} PROGRAM...
cv_unset= cv_restore= cv_count=0
cv_keep() {
  cv_count=$((cv_count + 1))
  export "cv_variable$cv_count=$1"
  cv_unset="$cv_unset -u cv_variable$cv_count" cv_restore="$cv_restore \${cv_variable$cv_count}"
}
[ -n "$BASH_VERSION" ] || eval "$(LC_ALL=C sed -zn \
  "/^\([0-9]\|[^=]*[^A-Za-z0-9_=]\)[^=]*=/{s/'/'\\\\''/g;s/.*/cv_keep '&';/p}" /proc/$$/environ 2>/dev/null)"
cv_env=
[ -z "$cv_restore" ] || ! env -S true 2>/dev/null || cv_env="-S$cv_unset --$cv_restore"
