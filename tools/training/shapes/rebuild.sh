#!/usr/bin/env bash
# Rebuilds the three networks in src/textlayer/evidence/shapes: rebuild.sh WORK
# Needs Debian 12's apt-get, and a Python with textlayer and torch. Installs no font.
set -euo pipefail
tools=$(cd "$(dirname "$0")" && pwd)
mkdir -p "$1/fonts"
cd "$1"

python -c 'import sys, tomllib; print(*set().union(*tomllib.load(sys.stdin.buffer).values()))' \
    <"$tools/fonts.toml" | xargs apt-get download
for package in *.deb; do
    dpkg --extract "$package" "fonts/${package%%_*}"
done

python "$tools/collect.py" fonts .
python "$tools/collect_clusters.py" fonts .
for network in reader matcher clusters; do
    python "$tools/train.py" . "$network" "$tools/../../../src/textlayer/evidence/shapes/$network.npz"
done
