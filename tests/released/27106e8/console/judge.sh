# Sends its argument twice, and looks for the sum.
verdict="fail the sum is wrong"
while read -r line; do
    case $line in
    "> Sum $(($1 * 2))") verdict=pass ;;
    "?") echo "send $1" ;;
    .) echo "$verdict" ;;
    esac
done
