package main

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/tickhall/tickhall/services"
	"github.com/tickhall/tickhall/services/lobby"
)

// replica is this program again, as a lobby.
type replica struct {
	command *exec.Cmd
	input   io.Closer
	address string
	ca      []byte
}

// serve prints the replica's address, and runs until its input ends.
func serve(etcd, dir string) error {
	s, err := lobby.Start(context.Background(), lobby.Config{
		Listen: "127.0.0.1:0", Etcd: services.EtcdConfig{Endpoints: []string{etcd}}, Guests: true,
		CertFile: filepath.Join(dir, "cert.pem"), KeyFile: filepath.Join(dir, "key.pem"),
		SignInRate: 1e6, // every player has the same address
		Logger:     slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelWarn})),
	})
	if err != nil {
		return err
	}
	defer s.Close()
	fmt.Println(s.Addr())
	_, err = io.Copy(io.Discard, os.Stdin)
	return err
}

func startReplica(etcd, dir, memory string) (*replica, error) {
	ca, err := writeCertificate(dir)
	if err != nil {
		return nil, err
	}
	r := &replica{ca: ca, command: exec.Command("/proc/self/exe", "--serve-etcd", etcd, "--serve-dir", dir)}
	r.command.Env, r.command.Stderr = append(os.Environ(), "GOMEMLIMIT="+memory), os.Stderr
	r.input, err = r.command.StdinPipe()
	if err != nil {
		return nil, err
	}
	output, err := r.command.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := r.command.Start(); err != nil {
		return nil, err
	}
	if _, err := fmt.Fscanln(output, &r.address); err != nil {
		r.stop()
		return nil, fmt.Errorf("the replica did not start: %w", err)
	}
	return r, nil
}

func (r *replica) stop() {
	r.input.Close()
	_ = r.command.Wait() // it has printed its error, if it had one
}

// peakMiB is the most that the replica has had resident.
func (r *replica) peakMiB() (int, error) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", r.command.Process.Pid))
	if err != nil {
		return 0, err
	}
	_, rest, _ := strings.Cut(string(status), "VmHWM:")
	var kib int
	_, err = fmt.Sscan(rest, &kib)
	return kib >> 10, err
}

// writeCertificate makes one for loopback that signs itself, and returns it.
func writeCertificate(dir string) ([]byte, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, err
	}
	template := &x509.Certificate{NotAfter: time.Now().Add(24 * time.Hour), IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}}
	signed, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	if err != nil {
		return nil, err
	}
	private, err := x509.MarshalPKCS8PrivateKey(key)
	certificate := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: signed})
	return certificate, errors.Join(err, os.WriteFile(filepath.Join(dir, "cert.pem"), certificate, 0o600),
		os.WriteFile(filepath.Join(dir, "key.pem"), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: private}), 0o600))
}
