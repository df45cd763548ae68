# shellcheck shell=bash
# Completes commands, options and their choices from the command's own --help, and anything else as a file.
_escapade() {
    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} words help
    if ((COMP_CWORD == 1)); then
        words="--help --version $("$1" --help | sed -n 's/^  \([a-z]*\) .*/\1/p')"
    else
        help=$("$1" "${COMP_WORDS[1]}" --help 2>/dev/null)
        # Bash splits --option=value into three words.
        [[ $word == = ]] && word=
        [[ $before == = ]] && before=${COMP_WORDS[COMP_CWORD - 2]}
        if [[ $before == --* && $help =~ \ "$before"=([a-z]+(\|[a-z]+)+) ]]; then
            words=${BASH_REMATCH[1]//|/ }
        elif [[ $word == -* ]]; then
            words=$(sed -n 's/^  \(-.*\)/\1/p' <<<"$help" | sed 's/  .*//' | grep -oE -- '(^| )-(D|-?[A-Za-z][a-z:-]*)')
        elif [[ $help =~ Built\ in:\ ([a-z|-]+) ]]; then
            words=${BASH_REMATCH[1]//|/ }
        fi
    fi
    mapfile -t COMPREPLY < <(compgen -W "${words-}" -- "$word")
}
complete -o default -F _escapade escapade
