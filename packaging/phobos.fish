# Completion for fish. Commands and options come from --help; anything else is a file.

function __phobos_commands
    phobos --help | sed -n '/^Commands:/,/^$/p' | string replace -rf '^  ([a-z]+) +' '$1\t'
end

function __phobos_options
    set -l words (commandline -opc)
    phobos $words[2] --help 2>/dev/null | string replace -rf '^  (?:-., )?(--[a-z0-9-]+).*' '$1'
end

complete -c phobos -n __fish_use_subcommand -a '(__phobos_commands)'
complete -c phobos -n 'string match -q -- "-*" (commandline -ct)' -a '(__phobos_options)'
