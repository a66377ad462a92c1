# Bash completion for karat and karat-play. It reads their own help, so it knows every option.

_karat() {
    local program=${1/#\~/$HOME} word=$2 before=$3 command='' help value words=''
    COMPREPLY=()
    if [[ ${program##*/} == karat ]]; then
        command=${COMP_WORDS[1]}
        if ((COMP_CWORD == 1)) || [[ $command == help ]]; then
            words=$("$program" --help 2>/dev/null | awk '/^  [a-z]/ { print $1 }')
            mapfile -t COMPREPLY < <(compgen -W "$words help --help --version" -- "$word")
            return
        fi
    fi
    help=$("$program" ${command:+"$command"} --help 2>/dev/null)

    # Bash makes three words of --option=value.
    [[ $before == = ]] && before=${COMP_WORDS[COMP_CWORD - 2]}
    value=$(awk -F '  +' -v option="$before" '/^ +-/ {
        count = split($2, form, /,? /)
        if ((form[1] == option || form[2] == option) && form[count] !~ /^-/) print form[count]
    }' <<<"$help")

    case $value in
    '') [[ $word == -* ]] && words=$(grep -oE '^ +(-., )?--[a-z-]+' <<<"$help" | awk '{ print $NF }') ;;
    *\|*) words=${value//|/ } ;;
    DIR | FOLDER) compopt -o dirnames 2>/dev/null ;;
    *) [[ $before == --isa ]] && words=$("${program%-play}" isa 2>/dev/null) ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}

# With no word to offer, bash completes file names.
complete -o default -F _karat karat karat-play
