package origin

import "testing"

func TestALobbyAddressIsPlaintextOnlyOnLoopbackOrByChoice(t *testing.T) {
	for address, want := range map[string]string{
		"127.0.0.1:7700": "http://127.0.0.1:7700", "localhost:7700": "http://localhost:7700", "[::1]:7700": "http://[::1]:7700",
		":7700": "http://127.0.0.1:7700", "lobby.example:7700": "https://lobby.example:7700", " lobby.example/": "https://lobby.example:443",
		"HTTP://lobby.example": "http://lobby.example:80", "https://localhost:7700": "https://localhost:7700",
		"": "", "quic://lobby.example": "", "lobby.example/path": "", "lobby.example:port": "",
	} {
		if got, err := Parse(address); got != want || (err == nil) != (want != "") {
			t.Errorf("%q: got %q, %v; want %q", address, got, err, want)
		}
	}
}
