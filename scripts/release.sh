#!/usr/bin/env bash
# Builds static binaries for Linux, macOS and Windows, and packs them with checksums in dist/.
# Usage: scripts/release.sh VERSION
set -euo pipefail
version=${1:?usage: scripts/release.sh VERSION}
cd "$(dirname "$0")/.."

mkdir -p dist
archives=()
for target in {linux,darwin,windows}/{amd64,arm64}; do
	name=gavel_${version}_${target/\//_}
	mkdir -p "dist/$name"
	CGO_ENABLED=0 GOOS=${target%/*} GOARCH=${target#*/} go build -trimpath -o "dist/$name/" \
		-ldflags "-s -w -X github.com/gavel/gavel/internal/cli.version=$version" ./cmd/gavel
	cp -R LICENSE README.md CHANGELOG.md docs "dist/$name/"
	tar -C dist -czf "dist/$name.tar.gz" "$name"
	rm -r "dist/$name"
	archives+=("$name.tar.gz")
done

cd dist
shasum -a 256 "${archives[@]}" | tee "gavel_${version}_checksums.txt"
