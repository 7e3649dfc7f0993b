// Package services holds what the lobby and the session process have in common. Each is a package below this one.
package services

// EtcdConfig says how to reach etcd. Every lobby replica and session process of a fleet must reach the same one,
// under the same Prefix. The zero EtcdConfig is a plaintext etcd on this machine.
type EtcdConfig struct {
	// Endpoints are the members' addresses, as host:port or URLs. The default is 127.0.0.1:2379.
	Endpoints []string
	// CAFile checks etcd's certificate, and CertFile and KeyFile are the client's own, all in PEM. Any of them
	// turns TLS on, as does an https endpoint. They are read again for each connection.
	CAFile, CertFile, KeyFile string
	// Username and Password are for an etcd with authentication.
	Username, Password string
	// Prefix keeps fleets that share an etcd apart. The default is /tickhall.
	Prefix string
}
