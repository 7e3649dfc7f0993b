// Command etcd is the etcd that Tickhall is tested with, for an image that has no shell and no other tool. It takes
// etcd's own flags and variables, and has two more subcommands for `kubectl exec`:
//
//	backup        writes a snapshot to standard output
//	restore TIME  reads one from standard input, and restarts the member from it
//
// Both find their member by the container's ETCD_ variables. TIME is in Unix seconds, and the same for all members.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"syscall"
	"time"

	"go.etcd.io/etcd/client/pkg/v3/transport"
	clientv3 "go.etcd.io/etcd/client/v3"
	"go.etcd.io/etcd/etcdutl/v3/snapshot"
	"go.etcd.io/etcd/server/v3/etcdmain"
	"go.uber.org/zap"
)

const (
	// revisionsPerSecond is more than etcd can write. A restore sets the revision to TIME times this, so that
	// revisions never turn back: watches, fences and the cursors of results all rest on that.
	revisionsPerSecond = 100_000
	backupTimeout      = 10 * time.Minute
)

func main() {
	data := os.Getenv("ETCD_DATA_DIR")
	var err error
	switch args := append(os.Args[1:], "", ""); args[0] {
	case "backup":
		err = backup(os.Stdout)
	case "restore":
		if err = stage(data, args[1], os.Stdin); err == nil {
			err = stopMember()
		}
	default:
		if err = adopt(data); err == nil {
			etcdmain.Main(os.Args)
		}
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "etcd:", err)
		os.Exit(1)
	}
}

func backup(out io.Writer) error {
	tls, err := transport.TLSInfo{
		CertFile: os.Getenv("ETCD_CERT_FILE"), KeyFile: os.Getenv("ETCD_KEY_FILE"), TrustedCAFile: os.Getenv("ETCD_TRUSTED_CA_FILE"),
	}.ClientConfig()
	if err != nil {
		return err
	}
	client, err := clientv3.New(clientv3.Config{Endpoints: []string{"https://127.0.0.1:2379"}, TLS: tls, DialTimeout: 5 * time.Second, Logger: zap.NewNop()})
	if err != nil {
		return err
	}
	defer client.Close()
	ctx, cancel := context.WithTimeout(context.Background(), backupTimeout)
	defer cancel()
	response, err := client.SnapshotWithVersion(ctx)
	if err != nil {
		return err
	}
	defer response.Snapshot.Close()
	_, err = io.Copy(out, response.Snapshot)
	return err
}

// stage builds the member's next data folder beside the one in use, which a bad snapshot thus leaves alone.
func stage(data, stamp string, in io.Reader) error {
	if data == "" || os.Getenv("KUBERNETES_SERVICE_HOST") == "" {
		return errors.New("restore stops process 1, so it is for a member's own container; run it with kubectl exec")
	}
	seconds, err := strconv.ParseInt(stamp, 10, 64)
	if err != nil || time.Since(time.Unix(seconds, 0)).Abs() > 24*time.Hour {
		return errors.New("restore needs the present time, the same for every member; take it from: date +%s")
	}
	work, err := os.MkdirTemp(filepath.Dir(data), "restoring-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(work)
	file, err := os.Create(filepath.Join(work, "snapshot"))
	if err != nil {
		return err
	}
	size, err := io.Copy(file, in)
	if err = errors.Join(err, file.Close()); err != nil {
		return err
	}
	const remedy = "give what backup wrote, through kubectl exec -i with no -t"
	if size == 0 {
		return errors.New("the snapshot is empty; " + remedy)
	}
	manager := snapshot.NewV3(zap.NewNop())
	status, err := manager.Status(file.Name())
	if err == nil {
		err = manager.Restore(snapshot.RestoreConfig{
			SnapshotPath: file.Name(), OutputDataDir: filepath.Join(work, "data"), Name: os.Getenv("ETCD_NAME"),
			PeerURLs: []string{os.Getenv("ETCD_INITIAL_ADVERTISE_PEER_URLS")}, InitialCluster: os.Getenv("ETCD_INITIAL_CLUSTER"),
			// A new token keeps members that are restored apart from those that are not yet.
			InitialClusterToken: "restored-" + stamp,
			RevisionBump:        uint64(max(seconds*revisionsPerSecond-status.Revision, 1)), MarkCompacted: true,
		})
	}
	if err != nil {
		return fmt.Errorf("cannot restore the snapshot (%w); %s", err, remedy)
	}
	return os.Rename(filepath.Join(work, "data"), data+".restored")
}

// stopMember ends the container's first process, which Kubernetes then starts again.
func stopMember() error {
	member, err := os.FindProcess(1)
	if err != nil {
		return err
	}
	return member.Signal(syscall.SIGTERM)
}

// adopt puts a staged data folder in place, if there is one.
func adopt(data string) error {
	if _, err := os.Stat(data + ".restored"); errors.Is(err, os.ErrNotExist) {
		return nil
	}
	if err := os.RemoveAll(data); err != nil {
		return err
	}
	return os.Rename(data+".restored", data)
}
