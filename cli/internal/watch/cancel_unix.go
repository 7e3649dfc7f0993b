//go:build unix

package watch

import (
	"os/exec"
	"syscall"
)

// cancelChildrenToo has the end of a command's context stop the compilers and the linker that it has started.
func cancelChildrenToo(command *exec.Cmd) {
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	command.Cancel = func() error { return syscall.Kill(-command.Process.Pid, syscall.SIGKILL) }
}
