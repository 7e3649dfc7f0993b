package cli

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/alecthomas/kong"

	"github.com/tickhall/tickhall/internal/bind/cabi"
)

// headersCommand writes what a C program needs to use the game's shared library.
type headersCommand struct {
	Dir string `arg:"" help:"The directory for tickhall.h and the game's own header."`
}

func (c *headersCommand) Run(k *kong.Context, app App) error {
	if err := os.MkdirAll(c.Dir, 0o777); err != nil {
		return err
	}
	abi := cabi.New(app.Game)
	for _, file := range [][2]string{{"tickhall.h", cabi.LibraryHeader}, {abi.HeaderName(), abi.Header()}} {
		path := filepath.Join(c.Dir, file[0])
		if err := os.WriteFile(path, []byte(file[1]), 0o666); err != nil {
			return err
		}
		fmt.Fprintln(k.Stdout, path)
	}
	return nil
}
