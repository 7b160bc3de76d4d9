# shellcheck shell=bash
# Completion for ubhunt's commands. What is not completed here falls to file names.

_ubhunt() {
    local command=$1 word=$2 previous=$3 choices
    if [[ $word == -* ]]; then
        choices=$("$command" --help | sed -n 's/^  \(-[-a-z]*\).*/\1/p')
    elif [[ $previous == --profile ]]; then
        choices='mix int undef vector cfg fp memory loop arrays idioms shuffles lanes bundles calls modules
            large-bundles large-lanes large-arrays large-cfg'
    elif [[ $previous == --opt || $previous == --baseline-opt ]]; then
        choices=$(compgen -c opt | grep -E '^opt(-[0-9]+)?$')
    elif [[ $previous == --llc || $previous == --baseline-llc ]]; then
        choices=$(compgen -c llc | grep -E '^llc(-[0-9]+)?$')
    elif [[ $command == *ubcorpus && $COMP_CWORD == 1 ]]; then
        choices='list show check mark merge export page reach'
    fi
    mapfile -t COMPREPLY < <(compgen -W "${choices-}" -- "$word")
}

complete -o default -F _ubhunt ubcheck ubcorpus ubfuzz ubgen ubreduce ubrun
