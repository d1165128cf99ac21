#!/bin/sh
# Usage, in Redis's directory: start_redis.sh REDIS_CHECK_AOF COMMAND...
#
# Cuts an unfinished last write off the append-only file, and then becomes COMMAND. A power cut
# leaves such a write short or ending in zeros, and Redis had not acknowledged it. This is a
# shell script because docker-compose.yml runs it too, in an image that has no Python.
checker=$1
shift
manifest=appendonlydir/appendonly.aof.manifest

say() { printf '%s\n' "$*" >&2; }

# Succeeds if standard input is no more than the beginning of one command or transaction.
# Zeros hold no line break, so they fall in the last line, which is the one that may be torn.
is_one_unfinished_write() {
    { LC_ALL=C tr '\000' '?' && echo; } | LC_ALL=C sed '$d' | LC_ALL=C awk '
        !sub(/\r$/, "") { exit 1 }
        !lines_left {
            if ($0 !~ /^\*[0-9]+$/) exit 1
            lines_left = 2 * substr($0, 2)
            next
        }
        lines_left-- % 2 == 0 {
            if ($0 !~ /^\$[0-9]+$/) exit 1
            size = substr($0, 2) + 0
            next
        }
        length($0) != size || $0 == "EXEC" || ($0 == "MULTI" && NR > 3) { exit 1 }
    '
}

repair() {
    report=$("$checker" "$manifest" 2>&1) && return
    name=$(sed -n 's/^file \([^ ]*\) .* type i.*/\1/p' "$manifest" | tail -n 1)
    sound=$(echo "$report" | sed -n "s/.*filename=$name, .* ok_up_to=\([0-9]*\),.*/\1/p")
    # The fault is in an earlier file, and Redis will name it as it refuses to start.
    [ -n "$sound" ] || return 0

    file=$PWD/appendonlydir/$name
    rest=$(($(wc -c <"$file") - sound))
    if ! tail -c "$rest" "$file" | is_one_unfinished_write; then
        say "Redis's file $file is damaged after byte $sound, and the $rest bytes from there on" \
            "may hold moves that players have made. Nothing was changed. Restore a backup; or," \
            "to give those moves up, copy the file and run: $checker --fix '$PWD/$manifest'"
        return 1
    fi

    copy=$file.damaged-$(date -u +%Y%m%dT%H%M%SZ)
    if ! cp "$file" "$copy"; then
        rm -f "$copy"
        say "Redis's file $file needs a repair, but no copy of it could be kept first."
        return 1
    fi
    if ! report=$(echo y | "$checker" --fix "$manifest" 2>&1); then
        say "Redis's file $file could not be repaired: $report"
        return 1
    fi
    say "Repaired Redis's file, which ended in an unfinished write, as after a power cut." \
        "Its last $rest bytes were cut off. The file as it was is kept in $copy"
}

if [ -e "$manifest" ]; then
    repair || exit 1
fi
exec "$@"
