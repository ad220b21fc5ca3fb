#!/usr/bin/env bash
# Builds the Dockerfile from a stand-in base, with no engine and no registry, and
# tries check, handout and lab in it without a network. Run it as root from a
# clone, with buildah, debootstrap, go and micromamba on the PATH: e2e/image.sh WORKDIR
set -eu
work=$(realpath -m "${1:?name a folder for the images}")
cd "$(dirname "$0")/.."
export BUILDAH_ISOLATION=chroot
buildah=(buildah --storage-driver vfs --root "$work/store" --runroot "$work/run")

# The stand-in for both base images: Debian with this machine's Go, micromamba and certificates.
if ! "${buildah[@]}" inspect --type image stand-in >/dev/null 2>&1; then
	[ -d "$work/debian" ] || debootstrap --variant=minbase --include=ca-certificates bookworm "$work/debian"
	base=$("${buildah[@]}" from scratch)
	"${buildah[@]}" copy -q "$base" "$work/debian" /
	"${buildah[@]}" copy -q "$base" "$(go env GOROOT)" /usr/local/go
	"${buildah[@]}" copy -q "$base" "$(command -v micromamba)" /usr/bin/
	"${buildah[@]}" copy -q "$base" /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
	"${buildah[@]}" config --env PATH=/usr/local/go/bin:/usr/local/bin:/usr/sbin:/usr/bin --env GOTOOLCHAIN=local \
		--env SSL_CERT_FILE=/etc/ssl/certs/ca-certificates.crt "$base"
	"${buildah[@]}" commit -q --rm "$base" stand-in
fi
"${buildah[@]}" build --pull-never --build-arg GO_IMAGE=stand-in --build-arg MICROMAMBA_IMAGE=stand-in \
	--tag nnlab .

container=$("${buildah[@]}" from --pull-never nnlab)
trap '"${buildah[@]}" rm "$container" >/dev/null' EXIT
# shellcheck disable=SC2016 # the shell in the container expands these
unshare --net sh -c 'ip link set lo up && exec "$@"' sh "${buildah[@]}" run "$container" -- \
	tini -g -- nnlab-student sh -euc '
	[ "$(id -u)" = 1000 ]
	nnlab check
	nnlab handout
	JUPYTER_TOKEN=$(head -c 24 /dev/urandom | base64 | tr +/ ab)
	export JUPYTER_TOKEN
	nnlab lab -- --no-browser 2>/tmp/lab.log &
	lab=$!
	status() { python -c "
import http.client, sys
server = http.client.HTTPConnection(\"127.0.0.1\", 8888)
server.request(\"GET\", \"/api/kernelspecs/gonb?token=\" + sys.argv[1])
print(server.getresponse().status)" "$1"; }
	timeout 60 sh -c "until grep -q \"is running at\" /tmp/lab.log; do sleep 1; done"
	[ "$(status "$JUPYTER_TOKEN") $(status "")" = "200 403" ]
	kill $lab
	wait
'
echo "The image works."
