#!/bin/sh
# Installs nnlab, JupyterLab and JupyterHub for all users of a server or an image.
# Run it from a clone, with go and micromamba on the PATH: classroom/install.sh /opt/nnlab
# Its nnlab carries the student edition. With --as-is after the folder, it carries the notebooks as they are.
set -eu
umask 022
prefix=$(realpath -m "${1:?name the folder to install into, such as /opt/nnlab}")
cd "$(dirname "$0")/.."

# Given an environment that exists, micromamba would remove it with all that it holds.
[ -d "$prefix/conda-meta" ] && verb=install || verb=create
packages() {
	# What faces the network has a floor and no pin, so that it takes security releases.
	micromamba "$1" --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge \
		'jupyterhub>=5.4.3,<6' 'jupyterlab>=4.6.4,<4.7' 'notebook>=7.6.3,<7.7' 'nbgitpuller>=1.2.2,<2' 'git>=2.56,<3' \
		jupyterhub-base jupyter_server tornado configurable-http-proxy openssl \
		pandoc=3.12.1 typst=0.15.1 mathjax=3.2.2 harfbuzz=14.6.0 tini=0.19.0
}
packages "$verb"
# An install leaves a package alone if it is above its floor.
[ "$verb" = create ] || packages update

export PATH="$prefix/bin:$PATH" GOMODCACHE="$prefix/var/mod" NNLAB_CACHE="$prefix/var/nnlab"
goroot=$(go env GOROOT)
ln -sf "$goroot/bin/go" "$prefix/bin/go"
if [ "${2:-}" != --as-is ]; then
	work=$(mktemp -d)
	trap 'rm -rf "$work"' EXIT
	classroom/student-source.sh "$work/source"
	cd "$work/source"
fi
go build -buildvcs=false -ldflags="-s -w" -o "$prefix/bin/nnlab" ./cmd/nnlab
install classroom/nnlab-student classroom/nnlab-publish "$prefix/bin/"
# Without this, git refuses to read a repository that belongs to another account.
git config --system --replace-all safe.directory "$prefix/weeks/.git"
# In a student's ~/course/weeks, git has nnlab merge the notebooks cell by cell.
git config --system merge.nnlab.driver 'nnlab hub merge %O %A %B'
echo '*.ipynb merge=nnlab' >"$prefix/etc/weeks.gitattributes"
git config --file "$prefix/etc/weeks.gitconfig" core.attributesFile "$prefix/etc/weeks.gitattributes"
git config --system 'includeIf.gitdir:~/course/weeks/.path' "$prefix/etc/weeks.gitconfig"
# Kernels listen on private Unix sockets: any account could read their output from a port.
# A terminal is no login shell, which would lose the PATH.
install -D -m 644 classroom/jupyter_server_config.json "$prefix/etc/jupyter/"
install -D -m 644 classroom/jupyterhub_config.py "$prefix/etc/jupyterhub/jupyterhub_config.py"
touch "$prefix/etc/jupyterhub/users.txt"

# Each student starts from a copy of this build cache.
cd /
GOCACHE="$prefix/var/build" JUPYTER_DATA_DIR="$prefix/share/jupyter" \
	nnlab setup --register --jupyter-config "$prefix/etc/jupyter"
