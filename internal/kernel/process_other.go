//go:build !unix

package kernel

import "syscall"

// GoNB needs Unix. This lets the command compile elsewhere, to say so.
func ownProcessGroup() *syscall.SysProcAttr { return nil }
