# Sourced by the scripts beside it, with $root set to the checkout.

# Makes .venv if need be, and installs the project with the extras given, such as "demo".
# It installs again only when the dependencies have changed.
ensure_environment() {
    venv="$root/.venv"
    if [ ! -x "$venv/bin/python" ]; then
        python=$(find_python)
        echo "Making a virtual environment in .venv ..." >&2
        "$python" -m venv "$venv" >&2 || {
            rm -rf "$venv"
            echo "That failed. On Debian and Ubuntu: apt install python3-venv" >&2
            exit 1
        }
    fi
    stamp="$venv/installed-$1"
    wanted=$(cat "$root/pyproject.toml" "$root/requirements.txt" | cksum)
    if [ "$(cat "$stamp" 2>/dev/null)" != "$wanted" ]; then
        echo "Installing. The first time takes a minute ..." >&2
        "$venv/bin/python" -m pip install --quiet --disable-pip-version-check \
            --constraint "$root/requirements.txt" --editable "$root[$1]" >"$stamp.log" 2>&1 || {
            tail -n 20 "$stamp.log" >&2
            exit 1
        }
        echo "$wanted" >"$stamp"
    fi
}

find_python() {
    for candidate in ${PYTHON:-} python3 python3.13 python3.12 python3.11 python; do
        # From outside the checkout, where pyenv would insist on the Procfile hosts' .python-version.
        (cd / && "$candidate" -c 'import sys; assert sys.version_info >= (3, 11); print(sys.executable)') \
            2>/dev/null && return
    done
    echo "Python 3.11 or newer is needed, and none was found." >&2
    exit 1
}
