#compdef fragstep
# The program lists the choices; app/cli/completion.h gives the form.
local line
local -a choices
for line in ${(f)"$($words[1] --complete "${(@)words[2,CURRENT-1]}" "$PREFIX" 2>/dev/null)"}; do
  case $line in
    :files) compset -P '*='; _files ;;
    :folders) _files -/ ;;
    *) choices+=("${${line//:/\\:}/$'\t'/:}") ;;
  esac
done
_describe fragstep choices
