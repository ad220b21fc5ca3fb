#!/bin/sh
# Installs nnlab, JupyterLab and JupyterHub for all users of a server or an image.
# Run it from a clone, with go and micromamba on the PATH: classroom/install.sh /opt/nnlab
set -eu
umask 022
prefix=$(realpath -m "${1:?name the folder to install into, such as /opt/nnlab}")
cd "$(dirname "$0")/.."

# Given an environment that exists, micromamba would remove it with all that it holds.
[ -d "$prefix/conda-meta" ] && verb=install || verb=create
micromamba "$verb" --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge \
	jupyterlab=4.6.4 jupyterhub=5.4.3 gopls=0.20.0 pandoc=3.12.1 typst=0.15.1 tini=0.19.0

export PATH="$prefix/bin:$PATH" GOMODCACHE="$prefix/var/mod" NNLAB_CACHE="$prefix/var/nnlab"
goroot=$(go env GOROOT)
ln -sf "$goroot/bin/go" "$prefix/bin/go"
go build -ldflags="-s -w" -o "$prefix/bin/nnlab" ./cmd/nnlab
install classroom/nnlab-student "$prefix/bin/"
# Kernels listen on private Unix sockets: any account could read their output from a port.
install -D -m 644 classroom/jupyter_server_config.json "$prefix/etc/jupyter/"
install -D -m 644 classroom/jupyterhub_config.py "$prefix/etc/jupyterhub/jupyterhub_config.py"
touch "$prefix/etc/jupyterhub/users.txt"
jupyter labextension disable --level=sys_prefix @jupyterlab/apputils-extension:announcements

# Each student starts from a copy of this build cache.
cd /
GOCACHE="$prefix/var/build" JUPYTER_DATA_DIR="$prefix/share/jupyter" nnlab setup --register
