// Package kube asks Kubernetes for a node's public address, which the downward API does not give. It makes one
// GET, for which client-go would be a hundred modules too many.
package kube

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// Annotation on a node gives its address, for clusters that do not know it.
const Annotation = "tickhall/public-address"

const (
	timeout      = 10 * time.Second
	maxNodeBytes = 4 << 20
)

// API is the way to an API server.
type API struct {
	// Address is its host:port.
	Address string
	// Account is the folder with a service account's "token" and "ca.crt".
	Account string
}

// InCluster returns the way that a pod has.
func InCluster() (API, error) {
	host, port := os.Getenv("KUBERNETES_SERVICE_HOST"), os.Getenv("KUBERNETES_SERVICE_PORT")
	if host == "" || port == "" {
		return API{}, errors.New("this process is in no Kubernetes pod, so it has no node to ask about; give --advertise")
	}
	return API{Address: net.JoinHostPort(host, port), Account: "/var/run/secrets/kubernetes.io/serviceaccount"}, nil
}

type node struct {
	Metadata struct{ Annotations map[string]string }
	Status   struct {
		Addresses []struct{ Type, Address string }
	}
}

// NodeAddress returns the node's [Annotation], or else the first of its ExternalIP, ExternalDNS and InternalIP.
func (api API) NodeAddress(ctx context.Context, name string) (string, error) {
	n, err := api.read(ctx, name)
	if err != nil {
		return "", fmt.Errorf("reading node %q from Kubernetes: %w; let the pod's service account get nodes, or give --advertise", name, err)
	}
	if address := strings.TrimSpace(n.Metadata.Annotations[Annotation]); address != "" {
		return address, nil
	}
	for _, kind := range []string{"ExternalIP", "ExternalDNS", "InternalIP"} {
		for _, a := range n.Status.Addresses {
			if a.Type != kind {
				continue
			}
			if kind == "InternalIP" {
				slog.Warn("the node has no external address, so players get its internal one; annotate the node if they cannot reach that",
					"node", name, "address", a.Address, "annotation", Annotation)
			}
			return a.Address, nil
		}
	}
	return "", fmt.Errorf("node %q has no address; annotate it with %s=HOST, or give --advertise", name, Annotation)
}

func (api API) read(ctx context.Context, name string) (*node, error) {
	token, err := os.ReadFile(filepath.Join(api.Account, "token"))
	if err != nil {
		return nil, err
	}
	ca, err := os.ReadFile(filepath.Join(api.Account, "ca.crt"))
	if err != nil {
		return nil, err
	}
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(ca) // the handshake fails if there is none
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "https://"+api.Address+"/api/v1/nodes/"+url.PathEscape(name), nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Authorization", "Bearer "+strings.TrimSpace(string(token)))
	client := http.Client{Timeout: timeout, Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots}, DisableKeepAlives: true}}
	response, err := client.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, errors.New(response.Status)
	}
	var n node
	return &n, json.NewDecoder(io.LimitReader(response.Body, maxNodeBytes)).Decode(&n)
}
