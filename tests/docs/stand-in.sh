#!/bin/bash
# Stands in for the programs that an example names, but that need a person, root or minutes.
set -eu
case ${0##*/} in
make) # The goals must exist. tests/install runs those that users need.
    [ "${1:-}" != -C ] || shift 2
    for goal; do
        [[ $goal == *=* || $goal == -* ]] ||
            grep -qE "^([^ #]+ )*(${goal}|${goal%%/*}/%)( [^ ]+)*:" "$REPOSITORY"/{Makefile,*.mk}
    done ;;
ffplay) [ "$(head -c 2)" = P6 ] && cat > /dev/null ;;
karat-play)
    [[ ! $* =~ --(screenshot|replay) ]] || SDL_VIDEODRIVER=dummy exec "$REAL_BUILD/karat-play" "$@"
    SDL_VIDEODRIVER=dummy "$REAL_BUILD/karat-play" "$@" &
    # Once SDL catches SIGTERM, that signal closes the window.
    while caught=$(sed -n 's/^SigCgt:.*\(....\)/\1/p' /proc/$!/status) && ((~0x$caught & 1 << 14)); do
        grep -q '^State:.Z' /proc/$!/status && break
        sleep 0.1
    done
    sleep 0.2
    kill $!
    wait $!
    # As if someone had played for longer.
    [[ ! $* =~ --record\ ([^ ]*) ]] ||
        sed -i -e '/^tick /d' -e 's/^end .*/tick 100 0 0 0 0 0 0\nend 100/' "${BASH_REMATCH[1]}" ;;
esac
