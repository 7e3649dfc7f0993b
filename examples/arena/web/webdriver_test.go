//go:build browser

package web_test

import (
	"bytes"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/tickhall/tickhall/internal/testkit/testport"
)

type object = map[string]any

// browserKind says how to start a browser through its WebDriver server.
type browserKind struct {
	name         string
	driver       []string
	capabilities object
}

// webKit has no WebTransport, and no headless mode.
var webKit = browserKind{"WebKitGTK", []string{"xvfb-run", "--auto-servernum", "WebKitWebDriver"}, object{}}

// browserKinds are those that have WebTransport.
func browserKinds() []browserKind {
	chromium := []string{"--headless", "--disable-background-networking", "--disable-component-update"}
	if os.Geteuid() == 0 {
		chromium = append(chromium, "--no-sandbox") // it does not start as root otherwise
	}
	return []browserKind{
		{"Chromium", []string{"chromedriver"}, object{"goog:chromeOptions": object{"args": chromium}}},
		{"Firefox", []string{"geckodriver"}, object{"moz:firefoxOptions": object{"args": []string{"-headless"}}}},
	}
}

// driven is a browser under plain WebDriver, for the tests that others than Chromium must pass too.
type driven struct {
	t         *testing.T
	name, url string
}

func drive(t *testing.T, kind browserKind) driven {
	address := testport.Reserve(t)
	_, port, _ := net.SplitHostPort(address)
	driver := exec.Command(kind.driver[0], slices.Concat(kind.driver[1:], []string{"--port=" + port})...)
	driver.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	must(t, driver.Start())
	t.Cleanup(func() {
		must(t, syscall.Kill(-driver.Process.Pid, syscall.SIGTERM))
		_ = driver.Wait() // it reports the kill
	})
	awaitText(t, "http://"+address+"/status", `"ready": ?true`)

	d := driven{t, kind.name, "http://" + address + "/session"}
	var session struct{ SessionID string }
	d.send(http.MethodPost, "", object{"capabilities": object{"alwaysMatch": kind.capabilities}}, &session)
	d.url += "/" + session.SessionID
	t.Cleanup(func() { d.send(http.MethodDelete, "", nil, nil) })
	// A small window is cheap to draw with no GPU.
	d.send(http.MethodPost, "/window/rect", object{"width": 800, "height": 600}, nil)
	return d
}

// send runs a command. Its body and its result may be nil.
func (d driven) send(method, path string, body object, result any) {
	d.t.Helper()
	var encoded bytes.Buffer
	if body != nil {
		must(d.t, json.NewEncoder(&encoded).Encode(body))
	}
	request, err := http.NewRequest(method, d.url+path, &encoded)
	must(d.t, err)
	response, err := (&http.Client{Timeout: 2 * patience}).Do(request)
	must(d.t, err)
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	must(d.t, err)
	if response.StatusCode != http.StatusOK {
		d.t.Fatalf("%s %s %v: %s", method, path, body, answer)
	}
	must(d.t, json.Unmarshal(answer, &struct{ Value any }{result}))
}

func (d driven) visit(url string) {
	d.t.Helper()
	d.send(http.MethodPost, "/url", object{"url": url}, nil)
}

// run runs the body of an async function, and returns its result as text. It goes in as a script of the page's
// own, because Firefox gives WebDriver's scripts other globals.
func (d driven) run(script string) (result string) {
	d.t.Helper()
	const inPage = "return window.eval(`(async () => {${arguments[0]}})().then(String)`)"
	d.send(http.MethodPost, "/execute/sync", object{"script": inPage, "args": []string{script}}, &result)
	return result
}

// until waits for a condition, which may throw meanwhile.
func (d driven) until(condition string) {
	d.t.Helper()
	script := "try { return !!(" + condition + ") } catch { return false }"
	for end := time.Now().Add(patience); d.run(script) != "true"; time.Sleep(25 * time.Millisecond) {
		if time.Now().After(end) {
			d.t.Fatalf("never true: %s\nthe page says: %s", condition, d.run("return document.body.innerText"))
		}
	}
}

// tabs returns the handle of the present tab, and those of all.
func (d driven) tabs() (present string, all []string) {
	d.send(http.MethodGet, "/window", nil, &present)
	d.send(http.MethodGet, "/window/handles", nil, &all)
	return present, all
}

func (d driven) switchTo(handle string) {
	d.send(http.MethodPost, "/window", object{"handle": handle}, nil)
}

func (d driven) screenshot(name string) {
	if *screenshots != "" {
		var png []byte
		d.send(http.MethodGet, "/screenshot", nil, &png)
		must(d.t, os.WriteFile(filepath.Join(*screenshots, name+"-"+d.name+".png"), png, 0o644))
	}
}
