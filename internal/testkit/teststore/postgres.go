//go:build postgres

package teststore

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/tickhall/tickhall/internal/testkit/testport"
)

// english sorts text as a dictionary does, like most databases in production and unlike SQLite.
const english = "TEMPLATE template0 LOCALE_PROVIDER icu ICU_LOCALE 'en'"

var kinds = []kind{sqlite, {"postgres", func(t testing.TB) string { return share(t).NewDatabase(t, english) }}}

// Postgres is a server on loopback, with a data folder of its own.
type Postgres struct {
	address  string
	release  func()
	dir      string
	password string
	settings []string
	// user is nil unless the test runs as root, which PostgreSQL refuses to be.
	user   *syscall.Credential
	server *exec.Cmd
	exited chan struct{}
}

// StartPostgres starts a server for one test, which may kill it. Settings are such as "shared_buffers=1GB".
func StartPostgres(t testing.TB, settings ...string) *Postgres {
	t.Helper()
	p, err := newPostgres(settings)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(p.remove)
	return p
}

// shared serves the tests that run at one time, since making a server takes over a second.
var shared struct {
	sync.Mutex
	server *Postgres
	users  int
}

func share(t testing.TB) *Postgres {
	shared.Lock()
	defer shared.Unlock()
	if shared.users == 0 {
		var err error
		shared.server, err = newPostgres(nil)
		if err != nil {
			t.Fatal(err)
		}
	}
	shared.users++
	t.Cleanup(func() {
		shared.Lock()
		defer shared.Unlock()
		shared.users--
		if shared.users == 0 {
			shared.server.remove()
		}
	})
	return shared.server
}

func newPostgres(settings []string) (p *Postgres, err error) {
	p = &Postgres{password: rand.Text(), settings: settings}
	p.address, p.release, err = testport.Hold()
	if err != nil {
		return nil, err
	}
	if err := p.initialize(); err != nil {
		p.remove()
		return nil, fmt.Errorf("cannot start PostgreSQL, which Debian's package postgresql has: %w", err)
	}
	return p, nil
}

func (p *Postgres) initialize() (err error) {
	p.dir, err = os.MkdirTemp("", "tickhall-postgres-")
	if err != nil {
		return err
	}
	if os.Geteuid() == 0 {
		owner, err := user.Lookup("postgres")
		if err != nil {
			return err
		}
		uid, _ := strconv.Atoi(owner.Uid)
		gid, _ := strconv.Atoi(owner.Gid)
		p.user = &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}
		if err := os.Chown(p.dir, uid, gid); err != nil {
			return err
		}
	}
	if err := os.WriteFile(filepath.Join(p.dir, "password"), []byte(p.password), 0o644); err != nil {
		return err
	}
	initdb := p.command("initdb", "--pgdata=data", "--username=tickhall", "--pwfile=password", "--auth=password",
		"--encoding=UTF8", "--no-locale", "--no-sync")
	if output, err := initdb.CombinedOutput(); err != nil {
		return fmt.Errorf("%w\n%s", err, output)
	}
	return p.Start()
}

// Program returns the path of one of PostgreSQL's programs. Debian keeps the server's off the PATH.
func Program(name string) string {
	found, _ := filepath.Glob("/usr/lib/postgresql/*/bin/" + name)
	if len(found) == 0 {
		return name
	}
	return found[len(found)-1]
}

func (p *Postgres) command(name string, args ...string) *exec.Cmd {
	cmd := exec.Command(Program(name), args...)
	cmd.Dir = p.dir
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: p.user, Pdeathsig: syscall.SIGQUIT}
	return cmd
}

// Start starts a server that was killed, and returns once it has recovered.
func (p *Postgres) Start() error {
	host, port, _ := net.SplitHostPort(p.address)
	// Only the server crashes in a test, and not the machine, so what it has written needs no fsync.
	args := []string{"-D", "data", "-h", host, "-p", port, "-k", "", "-c", "fsync=off"}
	for _, setting := range p.settings {
		args = append(args, "-c", setting)
	}
	var log strings.Builder
	server, exited := p.command("postgres", args...), make(chan struct{})
	server.Stderr = &log
	if err := server.Start(); err != nil {
		return err
	}
	p.server, p.exited = server, exited
	go func() {
		defer close(exited)
		_ = server.Wait() // it is always killed
	}()
	for deadline := time.Now().Add(patience); p.exec("SELECT 1") != nil; {
		select {
		case <-exited:
			return fmt.Errorf("PostgreSQL exited:\n%s", &log)
		case <-time.After(20 * time.Millisecond):
		}
		if time.Now().After(deadline) {
			return errors.New("PostgreSQL does not answer")
		}
	}
	return nil
}

// Kill crashes the server: each of its processes exits at once and saves nothing, and the next start recovers from
// the log. SIGKILL would reach only the first of them, and leave the others serving.
func (p *Postgres) Kill() {
	if p.server != nil {
		_ = p.server.Process.Signal(syscall.SIGQUIT) // it fails if the server has exited
		<-p.exited
	}
}

func (p *Postgres) remove() {
	p.Kill()
	p.release()
	os.RemoveAll(p.dir)
}

// NewDatabase returns the address of an empty database. Options are those of CREATE DATABASE.
func (p *Postgres) NewDatabase(t testing.TB, options ...string) string {
	t.Helper()
	name := "test_" + strings.ToLower(rand.Text())
	if err := p.exec("CREATE DATABASE " + name + " " + strings.Join(options, " ")); err != nil {
		t.Fatal(err)
	}
	return p.url(name)
}

func (p *Postgres) url(database string) string {
	return fmt.Sprintf("postgres://tickhall:%s@%s/%s?sslmode=disable", p.password, p.address, database)
}

func (p *Postgres) exec(statement string) error {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	conn, err := pgx.Connect(ctx, p.url("postgres"))
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	_, err = conn.Exec(ctx, statement)
	return err
}
