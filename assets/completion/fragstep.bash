# shellcheck shell=bash
# The program lists the choices; app/cli/completion.h gives the form.
_fragstep() {
  local choice typed words
  # Bash breaks its own words at ':' and '=', so the line is split again.
  read -ra words <<<"${COMP_LINE:0:COMP_POINT}"
  [[ ${COMP_LINE:COMP_POINT-1:1} != ' ' ]] || words+=('')
  typed=${words[-1]}
  COMPREPLY=()
  while IFS=$'\t' read -r choice _; do
    case $choice in
      :files) compopt -o filenames 2>/dev/null; mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$2") ;;
      :folders) compopt -o filenames 2>/dev/null; mapfile -t COMPREPLY < <(compgen -d -- "$2") ;;
      *) COMPREPLY+=("${choice:${#typed}-${#2}}") ;;
    esac
  done < <("$1" --complete "${words[@]:1}" 2>/dev/null)
}
complete -F _fragstep fragstep
