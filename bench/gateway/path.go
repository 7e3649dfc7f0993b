//go:build linux

package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

const oneWay = 50 * time.Millisecond

// inNamespace runs this program again, where its interfaces can disturb nothing.
func inNamespace() error {
	child := exec.Command("/proc/self/exe", os.Args[1:]...)
	child.Env = append(os.Environ(), "PROCESS_ROLE=namespace")
	child.Stdout, child.Stderr = os.Stdout, os.Stderr
	child.SysProcAttr = &syscall.SysProcAttr{Cloneflags: syscall.CLONE_NEWNET, Pdeathsig: syscall.SIGKILL}
	return child.Run()
}

// newPath makes a TUN device that sends each packet back, late or not at all, with its two addresses swapped. So what
// is sent to far arrives at near, and the kernel's own TCP meets the delay and the loss.
func newPath(number int, loss float64) (near, far string, err error) {
	name := fmt.Sprint("path", number)
	near, far = fmt.Sprintf("10.99.%d.1", number), fmt.Sprintf("10.99.%d.2", number)
	device, err := unix.Open("/dev/net/tun", unix.O_RDWR, 0)
	if err != nil {
		return "", "", err
	}
	request, err := unix.NewIfreq(name)
	if err != nil {
		return "", "", err
	}
	request.SetUint16(unix.IFF_TUN | unix.IFF_NO_PI)
	if err := unix.IoctlIfreq(device, unix.TUNSETIFF, request); err != nil {
		return "", "", err
	}
	for _, args := range [][]string{{"link", "set", "lo", "up"}, {"address", "add", near + "/24", "dev", name}, {"link", "set", name, "up"}} {
		if out, err := exec.Command("ip", args...).CombinedOutput(); err != nil {
			return "", "", fmt.Errorf("ip %v: %w: %s", args, err, out)
		}
	}
	go mirror(os.NewFile(uintptr(device), name), loss)
	return near, far, nil
}

func mirror(device *os.File, loss float64) {
	type packet struct {
		data []byte
		due  time.Time
	}
	flying := make(chan packet, 4096)
	go func() {
		for p := range flying {
			time.Sleep(time.Until(p.due))
			_, _ = device.Write(p.data) // a failure is a loss
		}
	}()
	for buffer := make([]byte, 1500); ; {
		size, err := device.Read(buffer)
		if err != nil {
			return
		}
		if ipv4 := buffer[0]>>4 == 4; ipv4 && rand.Float64() >= loss {
			// Checksums are sums, so the swap leaves them right.
			flying <- packet{slices.Concat(buffer[:12], buffer[16:20], buffer[12:16], buffer[20:size]), time.Now().Add(oneWay)}
		}
	}
}
