package cli

import (
	"github.com/tickhall/tickhall/services"
)

// etcdFlags says how to reach etcd. A command embeds it with the tag `embed:""`.
type etcdFlags struct {
	Etcd         []string `group:"etcd" env:"TICKHALL_ETCD" default:"127.0.0.1:2379" placeholder:"ADDR" help:"The members of etcd (default ${default})."`
	EtcdPrefix   string   `group:"etcd" env:"TICKHALL_ETCD_PREFIX" default:"/tickhall" help:"Keeps fleets that share an etcd apart."`
	EtcdCA       string   `group:"etcd" env:"TICKHALL_ETCD_CA" name:"etcd-ca" placeholder:"FILE" help:"The CA that signed etcd's certificate. Turns TLS on."`
	EtcdCert     string   `group:"etcd" env:"TICKHALL_ETCD_CERT" placeholder:"FILE" help:"A client certificate. The files are read again for each connection."`
	EtcdKey      string   `group:"etcd" env:"TICKHALL_ETCD_KEY" placeholder:"FILE" help:"The client certificate's key."`
	EtcdUser     string   `group:"etcd" env:"TICKHALL_ETCD_USER" placeholder:"NAME" help:"The user, for an etcd with authentication."`
	EtcdPassword string   `group:"etcd" env:"TICKHALL_ETCD_PASSWORD" placeholder:"SECRET" help:"The user's password."`
}

func (f etcdFlags) config() services.EtcdConfig {
	return services.EtcdConfig{
		Endpoints: f.Etcd, Prefix: f.EtcdPrefix, CAFile: f.EtcdCA, CertFile: f.EtcdCert, KeyFile: f.EtcdKey,
		Username: f.EtcdUser, Password: f.EtcdPassword,
	}
}
