//go:build browser

package web_test

import (
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"net"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/chromedp/cdproto/security"
	"github.com/chromedp/chromedp"

	"github.com/tickhall/tickhall/internal/testkit/testport"
)

func shortMatches(t *testing.T) string {
	queues := filepath.Join(t.TempDir(), "queues.yaml")
	must(t, os.WriteFile(queues, []byte(`queues: {default: {teams: 2, team_size: 1, settings: {seconds: "10", map: pit}}}`), 0o600))
	return "--queues=" + queues
}

// wholeMatch is true once the page has shown a result, in a match in which the server took its input.
const wholeMatch = `frame.result && moved && $("#status").innerText.includes("Time is up") && /win|draw/.test($("#verdict").innerText)`

// walker holds a key in each match, and notes the transport and whether the server has confirmed a move.
const walker = `addEventListener("arenaframe", ({detail: {frame, match}}) => {
	const y = match.query("confirmed")[0]?.Y, me = frame.entities.fighter.find((f) => f.owner === frame.self);
	globalThis.from ??= me && y;
	globalThis.moved ||= Math.abs(y - from) > 1;
	globalThis.transport = match.stats().transport;
	dispatchEvent(new KeyboardEvent("keydown", {code: frame.shownTick % 120 < 60 ? "KeyS" : "KeyW"}));
});`

func TestEachBrowserPlaysAWholeMatch(t *testing.T) {
	address := startDev(t, shortMatches(t))
	for _, kind := range append(browserKinds(), webKit) {
		t.Run(kind.name, func(t *testing.T) {
			d := drive(t, kind)
			d.visit(address + "?queue=nowhere")
			d.run(probe + walker)
			d.until(`!$("#choices").hidden`)
			d.run(`$("#queue").value = "default"; $("#play").click()`)
			d.until(wholeMatch)
			d.screenshot("whole")
			// A busy browser may be slow with its handshake and take the gateway, so only WebKit's is certain.
			if got := d.run(`return typeof WebTransport + " " + transport`); kind.name == webKit.name && got != "undefined websocket" {
				t.Errorf("it played with %s", got)
			}
		})
	}
}

// dropUDP sends the page's WebTransport to a port that never answers.
func dropUDP(b *tab) {
	silent, err := net.ListenPacket("udp", "127.0.0.1:0")
	must(b.t, err)
	b.t.Cleanup(func() { silent.Close() })
	b.excuse("Failed to") // establish a connection, or load the icon that a blank page lacks
	b.beforeLoad(fmt.Sprintf(`globalThis.WebTransport = class extends WebTransport {
		constructor(url, options) { super("https://%s/play", options); globalThis.dialledAt ??= performance.now() }
	}`, silent.LocalAddr()))
}

const nginxConfig = `daemon off; pid %[1]s/pid; error_log stderr; events {}
http {
	access_log off;
	client_body_temp_path %[1]s; proxy_temp_path %[1]s; fastcgi_temp_path %[1]s; uwsgi_temp_path %[1]s; scgi_temp_path %[1]s;
	server {
		listen %[2]s ssl http2;
		ssl_certificate %[1]s/pair.pem; ssl_certificate_key %[1]s/pair.pem;
		location / {
			proxy_pass http://%[3]s;
			proxy_http_version 1.1;
			proxy_buffering off;
			proxy_set_header Upgrade $http_upgrade;
			proxy_set_header Connection $http_connection;
			proxy_set_header X-Forwarded-For $remote_addr;
		}
	}
}`

// behindNginx returns the https address of a reverse proxy for a lobby.
func behindNginx(t *testing.T, lobby string) string {
	lender := httptest.NewTLSServer(nil)
	lender.Close()
	key, err := x509.MarshalPKCS8PrivateKey(lender.TLS.Certificates[0].PrivateKey)
	must(t, err)
	pair := append(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: lender.Certificate().Raw}), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})...)
	upstream, err := url.Parse(lobby)
	must(t, err)
	dir, address := t.TempDir(), testport.Reserve(t)
	must(t, os.WriteFile(filepath.Join(dir, "pair.pem"), pair, 0o600))
	must(t, os.WriteFile(filepath.Join(dir, "nginx.conf"), fmt.Appendf(nil, nginxConfig, dir, address, upstream.Host), 0o600))
	launch(t, exec.Command("nginx", "-e", "stderr", "-c", filepath.Join(dir, "nginx.conf")))
	awaitText(t, "http://"+address, "HTTPS port")
	return "https://" + address
}

func TestWithUDPDroppedAPagePlaysThroughAReverseProxyWithTLS(t *testing.T) {
	b := newTab(t)
	dropUDP(b)
	b.beforeLoad(walker + `addEventListener("arenaframe", () => globalThis.waited ??= performance.now() - dialledAt)`)
	call(b, security.SetIgnoreCertificateErrors, security.SetIgnoreCertificateErrorsParams{Ignore: true})
	b.do(chromedp.Navigate(behindNginx(t, startDev(t, shortMatches(t), "--bots=1")) + "?bots=0"))
	b.until(wholeMatch + ` && transport === "websocket"`)
	t.Logf("playing %.0f ms after the first dial", eval[float64](b, `waited`))
}

func TestAWaitForAMatchThatNeverAnswersEndsWhenItSaysThatItDoes(t *testing.T) {
	b := blank(t)
	dropUDP(b)
	b.do(chromedp.Reload())
	// Long tasks leave the page few timers, as a slow device does.
	b.run(`
		const lobby = await (await (await import("./tickhall.js")).load()).signIn();
		const busy = setInterval(() => { for (const end = performance.now() + 400; performance.now() < end;); }, 0);
		const error = await lobby.play({queue: "practice", connection: {transport: "quic", patienceMs: 4000}}).catch((error) => error);
		clearInterval(busy);
		globalThis.outcome = error.message + (performance.now() - dialledAt < 20000 ? "" : ", but much later")`)
	b.until(`/within 4s.*UDP to that port$/.test(outcome)`)
}
