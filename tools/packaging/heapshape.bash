# shellcheck shell=bash
# Completion for heapshape. Commands, options and kinds come from the tool's own help.

# The first words of those lines of a help text that begin with the pattern $1.
_heapshape_listed() {
    "${COMP_WORDS[0]/#\~/$HOME}" "${@:2}" --help 2>/dev/null |
        sed -n "/^examples\?:/q; s/^  \($1[a-z-]*\).*/\1/p"
}

# Prints the words that may follow option $2 of command $1. Fails if the option takes no value.
_heapshape_values() {
    case $1:$2 in
    report:--format) echo text html json folded pprof ;;
    diff:--format) echo text html json ;;
    report:--sort) echo allocations bytes copied peak unfreed ;;
    check:--fail-on) echo any new && _heapshape_listed '[a-z]' explain ;;
    check:--max)
        printf '%s=\n' allocations bytes frees foreign_frees reallocs{,_in_place,_copied,_remapped} \
            {copied,remapped,regrown,peak,unfreed}_bytes unfreed_blocks
        ;;
    *:-o | *:--output | *:--html | *:--top | *:--focus | *:--skip | *:--process) ;;
    report:--pool | check:--baseline | check:--tolerance | check:--suppressions) ;;
    *) return 1 ;;
    esac
}

# The position of the program that `run` is to start, or of the word being typed if that is sooner.
_heapshape_program_position() {
    local position=2
    while ((position < COMP_CWORD)) && [[ ${COMP_WORDS[position]} == -* ]]; do
        _heapshape_values run "${COMP_WORDS[position]}" && ((position++))
        [[ ${COMP_WORDS[position++]} == -- ]] && break
    done
    echo "$position"
}

# When nothing is offered, bash offers file names.
_heapshape() {
    local word=$2 previous=$3 command=${COMP_WORDS[1]} choices=
    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}
    if ((COMP_CWORD == 1)) || [[ $command == help ]]; then
        choices="$(_heapshape_listed '[a-z]') --help --version"
    elif [[ $command == run ]] && (($(_heapshape_program_position) < COMP_CWORD)); then
        :
    elif choices=$(_heapshape_values "$command" "$previous"); then
        [[ $previous == --max ]] && compopt -o nospace 2>/dev/null
    elif [[ $word == -* ]]; then
        choices="$(_heapshape_listed - "$command") --help"
    elif [[ $command == explain ]]; then
        choices=$(_heapshape_listed '[a-z]' explain)
    elif [[ $command == run && $word != */* ]]; then
        mapfile -t COMPREPLY < <(compgen -c -- "$word")
        return
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _heapshape heapshape
