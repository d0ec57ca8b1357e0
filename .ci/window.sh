# What the scripts that drive the real window share. The first argument is the path to sourcebound.
# They need an X display of 1920 × 1080 with no window manager, so that the window is at its corner.
set -euo pipefail

game=$1
root=$(dirname "${BASH_SOURCE[0]}")/..
work=$(mktemp -d)
export XDG_RUNTIME_DIR=$work LC_ALL=C.UTF-8
home=$work/home
report=$work/report.json
pid=
# The X window that takes the keys, and any program that draws the game inside it.
known_by=(--name '^Sourcebound$')
host_pid=
trap 'kill -KILL $pid $host_pid 2>/dev/null || true; rm -rf "$work"' EXIT

fail() {
    echo "failed: $*" >&2
    cat "$work/errors" >&2 || true
    jq --compact-output '{log: .run.log[-5:]} + del(.run.skills, .run.quests, .run.log)' "$report" >&2 || true
    exit 1
}

# Waits up to a minute for a command to succeed.
wait_for() {
    local end=$((SECONDS + 60))
    until "$@" >/dev/null 2>&1; do
        ((SECONDS < end)) || return 1
        sleep 0.05
    done
}

await() {
    wait_for "${@:2}" || fail "$1"
    echo "ok: $1"
}

state() { jq --compact-output --exit-status "$@" "$report"; }
holds() { state "$@" >/dev/null; }

# Has xdotool make so many presses, and waits until the window has drawn all that came of them.
# A new frame would prove nothing: it may have begun before the presses arrived.
press() {
    local total
    total=$(($(state .presses) + $1))
    xdotool "${@:2}"
    wait_for state ".presses >= $total and .settled" || fail "the window settles after ${*:2}"
}

keys() {
    for key in "$@"; do press 1 key "$key"; done
}

# Presses a key so many times, so many milliseconds apart.
burst() { press "$2" key --delay "$3" --repeat "$2" --repeat-delay "$3" "$1"; }

# Clicks the first button whose words match a regular expression.
click() {
    local at
    at=$(state --raw-output --arg words "$1" '.buttons | to_entries | map(select(.key | test($words)))[0].value | arrays | @tsv') ||
        fail "there is a button $1"
    # shellcheck disable=SC2086
    xdotool mousemove $at sleep 0.3
    press 1 click 1
}

resize() {
    xdotool windowsize "$window" "$1" "$2"
    wait_for state ".size == [$1, $2] and .settled" || fail "the window becomes $1 × $2"
}

launch() {
    rm -f "$report"
    "$game" --home "$home" --report "$report" "$@" 2>"$work/errors" &
    pid=$!
    wait_for state .settled || fail "the window opens"
    window=$(xdotool search --onlyvisible "${known_by[@]}")
    xdotool mousemove 1919 0 windowfocus --sync "$window"
}

# Launches a scenario, given without its outer brackets.
scene() {
    echo "($1)" >"$work/scene.ron"
    launch --seed 1 --scenario "$work/scene.ron" "${@:2}"
}

terminate() {
    kill -TERM "$pid"
    wait "$pid" || fail "SIGTERM ends the game cleanly"
    pid=
}

# Starts a home that has these settings.
fresh_home() {
    rm -rf "$home"
    mkdir -p "$home"
    echo "{\"format\": \"Sourcebound settings\", \"version\": 1, \"body\": {${1-}}}" >"$home/settings.json"
}

long_name='Ma\u{eb}lle-Жозефи\u{301}на Щедрошумова-Вишневецкая de Sévigné ЖЖЖЖЖЖЖЖ'

# A measure of a part of the screen, in ImageMagick's terms.
pixels() { import -window root -crop "$1" +repage png:- | convert - "${@:3}" -format "$2" info:; }
map_is_drawn() { (($(pixels 900x480+330+40 %k) > 2000)); }

# Keeps a picture of the screen, if SHOTS names a folder for them.
keep_picture() { [[ -z ${SHOTS-} ]] || import -window root "$SHOTS/$1.png"; }
