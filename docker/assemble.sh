#!/bin/sh
# Builds the checkout, and gathers what the server needs to run in a new folder.
set -eu
target=$1
cd "$(dirname "$0")/.."

npm ci --include=dev
npm run build

mkdir "$target"
cp --parents -r -t "$target" .npmrc package.json package-lock.json \
  schema/package.json ml/package.json migrations/package.json server/package.json \
  sdk/package.json cli/package.json console/package.json \
  schema/dist ml/dist migrations/dist server/dist sdk/dist cli/dist cli/bin console/out
cd "$target"
npm ci --omit=dev --ignore-scripts --workspace cli
find . -type f \( -name '*.map' -o -name '*.d.ts' -o -name '*.d.[cm]ts' \) -delete
