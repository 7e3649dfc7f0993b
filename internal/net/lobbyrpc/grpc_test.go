package lobbyrpc

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"strings"
	"testing"
)

func TestACAIsReadAsEditorsSaveIt(t *testing.T) {
	public, private, _ := ed25519.GenerateKey(nil)
	der, err := x509.CreateCertificate(rand.Reader, &x509.Certificate{}, &x509.Certificate{}, public, private)
	if err != nil {
		t.Fatal(err)
	}
	clean := string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der}))
	for text, valid := range map[string]bool{
		"\ufeff" + clean: true, strings.ReplaceAll(clean, "\n", "\r\n"): true, strings.ReplaceAll(clean, "\n", "\r"): true, string(der): false,
	} {
		if _, err := New([]byte(text)); (err == nil) != valid {
			t.Errorf("%.40q gave %v", text, err)
		}
	}
}
