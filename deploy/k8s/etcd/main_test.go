package main

import (
	"strings"
	"testing"

	clientv3 "go.etcd.io/etcd/client/v3"
	"go.uber.org/zap"

	"github.com/tickhall/tickhall/internal/fleet/embeddedetcd"
)

func TestDeleteRemovesOneKeyAndSaysIfThereIsNone(t *testing.T) {
	etcd, err := embeddedetcd.Start(embeddedetcd.Config{})
	if err != nil {
		t.Fatal(err)
	}
	defer etcd.Close()
	client, err := clientv3.New(clientv3.Config{Endpoints: []string{etcd.Addr()}, Logger: zap.NewNop()})
	if err != nil {
		t.Fatal(err)
	}
	defer client.Close()
	if _, err := client.Put(t.Context(), "/results/1", "damaged"); err != nil {
		t.Fatal(err)
	}
	for _, step := range [][2]string{{"", "needs a key"}, {"/results/", "no key"}, {"/results/1", ""}, {"/results/1", "no key"}} {
		err := deleteKey(t.Context(), client, step[0])
		if (err == nil) != (step[1] == "") || err != nil && !strings.Contains(err.Error(), step[1]) {
			t.Errorf("deleting %q gave %v, want %q", step[0], err, step[1])
		}
	}
}
