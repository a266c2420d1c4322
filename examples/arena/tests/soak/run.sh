#!/usr/bin/env bash
# Runs hour.lua, and shows the resident memory after each round. Usage: run.sh [ROWAN]
set -euo pipefail

{
    echo "$BASHPID"
    exec "${1:-rowan}" run "$(dirname "$0")/../.." --headless --test tests/soak/hour.lua
} | {
    read -r game
    printf '%8s %5s %12s %8s\n' frame wins 'resident KiB' 'Lua KiB'
    while read -r frame wins lua; do
        printf '%8d %5d %12d %8d\n' "$frame" "$wins" "$(ps -o rss= -p "$game")" "$lua"
    done
}
