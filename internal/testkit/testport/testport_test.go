package testport_test

import (
	"net"
	"testing"

	"github.com/tickhall/tickhall/internal/testkit/testport"
)

func TestAReservedPortGoesOnlyToAServerThatNamesIt(t *testing.T) {
	listen := func(address string) string {
		l, err := net.Listen("tcp", address)
		if err != nil {
			t.Fatal(err)
		}
		defer l.Close()
		return l.Addr().String()
	}
	reserved := map[string]bool{}
	for range 50 {
		reserved[listen(testport.Reserve(t))] = true
	}
	// Linux picks among some 7,000 ports, so ports that were merely free would come up about 14 times.
	for range 2000 {
		if address := listen("127.0.0.1:0"); reserved[address] {
			t.Fatalf("%s was given away", address)
		}
	}
}
