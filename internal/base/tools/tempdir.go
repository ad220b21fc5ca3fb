//go:build unix

package tools

import (
	"errors"
	"os"
	"os/exec"
	"syscall"
)

// removeAtEnd waits for its input to close, and removes the folder $1. A cell may have made
// a folder read-only, and a program that outlives nnlab may write for a moment longer.
const removeAtEnd = `read -r line; rm -rf -- "$1" || { sleep 2; chmod -R u+rwx -- "$1"; rm -rf -- "$1"; }`

// TempDir makes a private folder, which lasts until remove is called or this process ends, even by kill -9.
func TempDir() (dir string, remove func(), err error) {
	dir, err = os.MkdirTemp("", "nnlab-")
	if err != nil {
		return "", nil, err
	}
	cleaner := exec.Command("/bin/sh", "-c", removeAtEnd, "sh", dir)
	cleaner.Env = []string{"PATH=/usr/bin:/bin:" + os.Getenv("PATH")}
	cleaner.SysProcAttr = &syscall.SysProcAttr{Setsid: true} // so that a signal to our group spares it
	input, err := cleaner.StdinPipe()
	if err == nil {
		err = cleaner.Start()
	}
	if err != nil {
		return "", nil, errors.Join(err, os.Remove(dir))
	}
	return dir, func() {
		_ = input.Close()
		_ = cleaner.Wait()
	}, nil
}
