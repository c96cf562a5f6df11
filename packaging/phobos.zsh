#compdef phobos
# Completion for zsh. Commands and options come from --help; anything else is a file.

local -a choices
if [[ $PREFIX == -* ]]; then
    choices=(${(f)"$($words[1] ${words[2,CURRENT > 2 ? 2 : 1]} --help 2>/dev/null |
        sed -n 's/^  \(-., \)\{0,1\}\(--[a-z0-9-]*\).*/\2/p')"})
    compadd -a choices
    return
fi
if ((CURRENT == 2)); then
    choices=(${(f)"$($words[1] --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\)  */\1:/p')"})
    _describe command choices
fi
_files
