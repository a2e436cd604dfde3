#!/bin/bash
# usage: typescript.sh FILE [ARGUMENT...]
# Runs a TypeScript file under Node, by way of a bundle in the working directory.
set -euo pipefail
esbuild "$1" --bundle --platform=node --external:playwright-core --log-level=warning --outfile=bundle.cjs
NODE_PATH=$(dirname "$0")/../node_modules exec node bundle.cjs "${@:2}"
