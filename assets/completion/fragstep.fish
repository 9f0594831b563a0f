# The program lists the choices; app/cli/completion.h gives the form.
function __fragstep_choices
    set -l words (commandline -opc)
    set -l typed (commandline -ct)
    for line in ($words[1] --complete $words[2..] "$typed" 2>/dev/null)
        switch $line
            case :files
                set -l name (string match -r '^[^=]*=' -- "$typed")
                for path in (__fish_complete_path (string replace -r '^[^=]*=' '' -- "$typed"))
                    printf '%s%s\n' "$name" $path
                end
            case :folders
                __fish_complete_directories "$typed"
            case '*'
                printf '%s\n' $line
        end
    end
end
complete --command fragstep --no-files --arguments '(__fragstep_choices)'
