// Command etcd is the etcd that Tickhall is tested with, for an image that has no shell and no other tool. It takes
// etcd's own flags and variables, and has three more subcommands for `kubectl exec`:
//
//	backup        writes a snapshot to standard output
//	restore TIME  reads one from standard input, and restarts the member from it
//	delete KEY    deletes one key, such as a damaged record that a log names
//
// They find their member by the container's ETCD_ variables. TIME is in Unix seconds, and the same for all members.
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
	commandTimeout     = 10 * time.Minute
)

func main() {
	data := os.Getenv("ETCD_DATA_DIR")
	var err error
	switch args := append(os.Args[1:], "", ""); args[0] {
	case "backup":
		err = withMember(func(ctx context.Context, client *clientv3.Client) error { return backup(ctx, client, os.Stdout) })
	case "delete":
		err = withMember(func(ctx context.Context, client *clientv3.Client) error { return deleteKey(ctx, client, args[1]) })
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

// withMember calls do with a client of the container's own member.
func withMember(do func(context.Context, *clientv3.Client) error) error {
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
	ctx, cancel := context.WithTimeout(context.Background(), commandTimeout)
	defer cancel()
	return do(ctx, client)
}

func deleteKey(ctx context.Context, client *clientv3.Client, key string) error {
	if key == "" {
		return errors.New("delete needs a key; give the one that the log or the error names")
	}
	response, err := client.Delete(ctx, key)
	if err == nil && response.Deleted == 0 {
		return fmt.Errorf("there is no key %q; give all of it, from its first slash", key)
	}
	return err
}

func backup(ctx context.Context, client *clientv3.Client, out io.Writer) error {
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
