package kube_test

import (
	"encoding/pem"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/cli/internal/kube"
)

func TestANodesAddressIsItsAnnotationOrItsMostPublicOne(t *testing.T) {
	const internal, external = `{"type": "InternalIP", "address": "10.0.0.4"}`, `{"type": "ExternalIP", "address": "203.0.113.7"}`
	nodes := map[string]string{
		"cloud":     `{"status": {"addresses": [` + internal + `, ` + external + `]}}`,
		"private":   `{"status": {"addresses": [{"type": "Hostname", "address": "private"}, ` + internal + `]}}`,
		"annotated": `{"metadata": {"annotations": {"tickhall/public-address": "eu1.example:443"}}, "status": {"addresses": [` + external + `]}}`,
		"bare":      `{}`,
	}
	server := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if node := nodes[strings.TrimPrefix(r.URL.Path, "/api/v1/nodes/")]; node != "" && r.Header.Get("Authorization") == "Bearer secret" {
			fmt.Fprint(w, node)
		} else {
			w.WriteHeader(http.StatusForbidden)
		}
	}))
	defer server.Close()
	api := kube.API{Address: server.Listener.Addr().String(), Account: t.TempDir()}
	for name, content := range map[string][]byte{
		"token": []byte("secret\n"), "ca.crt": pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}),
	} {
		if err := os.WriteFile(filepath.Join(api.Account, name), content, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for node, want := range map[string]string{"cloud": "203.0.113.7", "private": "10.0.0.4", "annotated": "eu1.example:443"} {
		if got, err := api.NodeAddress(t.Context(), node); got != want {
			t.Errorf("node %s gave %q and %v; want %q", node, got, err, want)
		}
	}
	for node, want := range map[string]string{"bare": kube.Annotation, "forbidden": "403 Forbidden; let the pod's service account get nodes"} {
		if _, err := api.NodeAddress(t.Context(), node); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("node %s gave %v; want %q", node, err, want)
		}
	}
}
