package cli

import (
	"fmt"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/tickhall/tickhall/internal/fleet/store"
)

// devData is the folder, in the working directory, in which dev keeps what outlasts it.
const devData = ".tickhall"

// chooseStore returns the address of dev's store, and what to tell the developer about it.
//
// A browser keeps its guest for one port, so the data goes with the port too. Two devs side by side then share
// nothing, and one on a port of the system's choosing, as in a test, leaves nothing behind.
func (c *devCommand) chooseStore(game string) (address, about string) {
	_, port, _ := net.SplitHostPort(c.Listen)
	switch {
	case c.Store == store.Memory || c.Store == "" && (port == "0" || port == ""):
		return store.Memory, "in memory; give --store FILE to keep it"
	case strings.Contains(c.Store, "://"):
		return c.Store, "in PostgreSQL" // the URL may hold a password
	case c.Store != "":
		return c.Store, c.Store
	}
	path, err := filepath.Abs(filepath.Join(devData, fmt.Sprintf("%s-%s.db", url.QueryEscape(game), port)))
	if err == nil {
		err = makeIgnoredFolder(filepath.Dir(path))
	}
	if err != nil {
		return store.Memory, fmt.Sprintf("in memory (%v); give --store FILE to keep it", err)
	}
	return path, path
}

// makeIgnoredFolder makes a folder that Git passes over.
func makeIgnoredFolder(dir string) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, ".gitignore"), []byte("*\n"), 0o600)
}
