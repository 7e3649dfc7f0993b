package lobby_test

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/binary"
	"encoding/pem"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"go.etcd.io/etcd/client/pkg/v3/transport"
	"google.golang.org/grpc/codes"
	"google.golang.org/protobuf/proto"

	"github.com/tickhall/tickhall/clientsdk"
	"github.com/tickhall/tickhall/internal/fleet/embeddedetcd"
	"github.com/tickhall/tickhall/internal/testkit/testport"
	pb "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/services"
	"github.com/tickhall/tickhall/services/lobby"
)

// post makes an HTTP/1.1 request, with headers as "Name: value".
func (r *replica) post(path, body string, headers ...string) (status int, header http.Header, answer string) {
	request := must(http.NewRequestWithContext(r.f.ctx, http.MethodPost, "http://"+r.Addr()+path, strings.NewReader(body)))
	for _, line := range headers {
		switch name, value, _ := strings.Cut(line, ": "); name {
		case ":method":
			request.Method = value
		case "Host":
			request.Host = value
		default:
			request.Header.Set(name, value)
		}
	}
	request.Close = true
	response, err := http.DefaultClient.Do(request)
	r.f.ok(err)
	defer response.Body.Close()
	return response.StatusCode, response.Header, string(must(io.ReadAll(response.Body)))
}

func TestOnePortServesGRPCWebJSONAndPages(t *testing.T) {
	f := newFleet(t)
	r := f.lobby(func(c *lobby.Config) {
		c.LocalOperators = true
		c.Handlers = map[string]http.Handler{"GET /": http.FileServerFS(fstest.MapFS{"index.html": {Data: []byte("Play!")}})}
	})
	f.host(process("s1", 8), 0)
	r.queue("solo", "ann")
	const service, status = "/tickhall.v1.LobbyService/", "/tickhall.v1.OperatorService/GetStatus"
	ann := "Authorization: Bearer " + r.mint(&pb.Player{Account: "ann"}).Token

	_, _, body := r.post(service+"WatchTicket", "\x00\x00\x00\x00\x00", ann, "Content-Type: application/grpc-web+proto")
	var last pb.WatchTicketResponse
	for body[0] == 0 {
		end := 5 + binary.BigEndian.Uint32([]byte(body[1:5]))
		f.ok(proto.Unmarshal([]byte(body[5:end]), &last))
		body = body[end:]
	}
	if last.Ticket.GetState() != assigned || !strings.Contains(strings.ToLower(body), "grpc-status: 0") {
		t.Errorf("gRPC-Web gave %v, then %q", &last, body)
	}

	for _, c := range []struct {
		path, body string
		headers    []string
		status     int
		words      string
	}{
		{service + "SignIn", "", nil, 200, `"guest:`},
		{service + "SignIn", "\uFEFF{\"display_name\": \"Ann\"}\r\n", []string{"Content-Type: application/json; charset=utf-8"}, 200, `"token"`},
		{service + "SignIn", `{"displayNam": "Ann"}`, nil, 400, "displayNam"},
		{service + "SignIn", `{`, nil, 400, "invalid_argument"},
		{service + "SignIn", strings.Repeat(" ", 1<<16), nil, 429, "32 KiB"},
		{service + "SignIn", "", []string{":method: GET"}, 405, "POST"},
		{service + "SignInn", "", nil, 404, "SignIn"},
		{service + "FindMatch", "", nil, 401, "no access token"},
		{service + "WatchTicket", "", []string{ann}, 200, "TICKET_STATE_ASSIGNED"},
		{service + "WatchTicket", "", nil, 200, `{"error":`},
		{"/grpc.health.v1.Health/Check", "", nil, 200, "SERVING"},
		{"/", "", []string{":method: GET"}, 200, "Play!"},
		{status, "", nil, 200, `"s1"`},
		{status, "", []string{"Origin: https://other.example", "Sec-Fetch-Site: cross-site"}, 403, "another origin"},
		{status, "", []string{"Host: rebound.example"}, 401, "--operator-key"},
	} {
		if code, _, body := r.post(c.path, c.body, c.headers...); code != c.status || !strings.Contains(body, c.words) {
			t.Errorf("%s %.40q %v: got %d %s", c.path, c.body, c.headers, code, body)
		}
	}
	code, preflight, _ := r.post(service+"SignIn", "", ":method: OPTIONS", "Origin: https://game.example")
	if code != http.StatusNoContent || preflight.Get("Access-Control-Allow-Origin") != "*" {
		t.Errorf("the preflight gave %v", preflight)
	}
}

// certify writes a new self-signed certificate for loopback, and its key, and returns what trusts it.
func certify(certFile, keyFile string) *tls.Config {
	key := must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader))
	template := &x509.Certificate{
		NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}, IsCA: true, BasicConstraintsValid: true,
	}
	cert := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: must(x509.CreateCertificate(rand.Reader, template, template, key.Public(), key))})
	must(0, os.WriteFile(certFile, cert, 0o600))
	must(0, os.WriteFile(keyFile, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: must(x509.MarshalPKCS8PrivateKey(key))}), 0o600))
	trust := &tls.Config{RootCAs: x509.NewCertPool()}
	trust.RootCAs.AppendCertsFromPEM(cert)
	return trust
}

func TestTheLobbysCertificateReloads(t *testing.T) {
	f := newFleet(t)
	cert, key := filepath.Join(t.TempDir(), "cert"), filepath.Join(t.TempDir(), "key")
	certify(cert, key)
	r := f.lobby(func(c *lobby.Config) { c.CertFile, c.KeyFile = cert, key })
	trusting := func() *clientsdk.Lobby {
		return f.clientWith(clientsdk.LobbyConfig{Addresses: []string{"https://" + r.Addr()}, CA: must(os.ReadFile(cert))})
	}
	connected := trusting()
	must(connected.SignIn(f.ctx))

	second := certify(cert, key)
	f.until("the new certificate is served", func() bool {
		conn, err := tls.Dial("tcp", r.Addr(), second)
		return err == nil && conn.Close() == nil
	})
	must(trusting().SignIn(f.ctx))
	must(connected.CreateParty(f.ctx))
}

func TestEtcdIsReachedOverMutualTLSWithRenewedFiles(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	cert, key := filepath.Join(dir, "cert"), filepath.Join(dir, "key")
	certify(cert, key)
	secure := embeddedetcd.Config{
		Listen: testport.Reserve(t), Dir: filepath.Join(dir, "etcd"),
		TLS: transport.TLSInfo{CertFile: cert, KeyFile: key, TrustedCAFile: cert, ClientCertAuth: true},
	}
	etcd := must(embeddedetcd.Start(secure))
	defer func() { etcd.Close() }()
	s := must(lobby.Start(t.Context(), lobby.Config{
		Listen: "127.0.0.1:0", Guests: true, Logger: quiet,
		Etcd: services.EtcdConfig{Endpoints: []string{etcd.Addr()}, CAFile: cert, CertFile: cert, KeyFile: key},
	}))
	defer s.Close()

	etcd.Close()
	certify(cert, key)
	etcd = must(embeddedetcd.Start(secure))
	player := must(clientsdk.NewLobby(clientsdk.LobbyConfig{Addresses: []string{s.Addr()}}))
	defer player.Close()
	must(player.CreateParty(t.Context()))
}

func TestAWrongConfigurationIsRefusedWithItsRemedy(t *testing.T) {
	f := newFleet(t)
	taken, silent := f.lobby().Addr(), f.pingable()
	for remedy, edit := range map[string]func(*lobby.Config){
		"--plaintext":     func(c *lobby.Config) { c.Listen = ":0" },
		"is in use":       func(c *lobby.Config) { c.Listen = taken },
		"host:port":       func(c *lobby.Config) { c.Listen = "7700" },
		"--tls-key":       func(c *lobby.Config) { c.CertFile = "cert.pem" },
		"--oidc-audience": func(c *lobby.Config) { c.OIDC.Issuer = "https://id.example" },
		"16 characters":   func(c *lobby.Config) { c.BackendKeys = []string{""} },
		"check the path":  func(c *lobby.Config) { c.QueuesFile = filepath.Join(t.TempDir(), "none") },
		"spread or pack":  func(c *lobby.Config) { c.Placement = "random" },
		"line 1":          func(c *lobby.Config) { c.Queues = []byte("QUEUES:") },
		"check --etcd":    func(c *lobby.Config) { c.Etcd.Endpoints = []string{silent} },
	} {
		cfg := f.config()
		edit(&cfg)
		if _, err := lobby.Start(f.ctx, cfg); err == nil || !strings.Contains(err.Error(), remedy) || strings.Contains(err.Error(), "\n") {
			t.Errorf("got %v, want one line with %q", err, remedy)
		}
	}
}

func TestTheSDKGivesUpSoonOnALobbyThatNeverAnswers(t *testing.T) {
	f := newFleet(t)
	_, err := f.client(f.pingable()).SignIn(f.ctx)
	f.refused(err, codes.Unavailable, "cannot reach the lobby")
}
