#!/usr/bin/env bash
# Build the sdist and the wheel, then use the wheel outside the checkout, with no extras.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

python -m build --outdir "$work/dist" "$(dirname "$0")/.." >"$work/build.log" 2>&1 || {
    cat "$work/build.log"
    exit 1
}
twine check --strict "$work"/dist/*

cd "$work"
python -m venv user
user/bin/pip install -q dist/*.whl
user/bin/rummy44 rules sachem >/dev/null
user/bin/rummy44 play sachem --watch --seed 1 --lang fr | tail -n 1
user/bin/python -m rummy44 simulate foozle --matches 4 --json >/dev/null

for missing in adapters.pettingzoo:pettingzoo adapters.openspiel:openspiel sphinxext:sphinx; do
    error=$(user/bin/python -c "import rummy44.${missing%:*}" 2>&1 || true)
    grep -qF "rummy44[${missing#*:}]" <<<"$error" || {
        echo "rummy44.${missing%:*} does not name its extra: $error"
        exit 1
    }
done
