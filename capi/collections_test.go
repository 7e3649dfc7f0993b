//go:build clib

package capi_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/tickhall/tickhall/clientsdk/hosting"
	"github.com/tickhall/tickhall/internal/bind/cabi"
	"github.com/tickhall/tickhall/internal/testkit/awkward"
	"github.com/tickhall/tickhall/internal/testkit/testshell"
)

func TestACProgramReadsLargeListsAndMaps(t *testing.T) {
	out, sh := t.TempDir(), testshell.Shell{T: t}
	for name, text := range cabi.New(awkward.Attic).Files() {
		if err := os.WriteFile(filepath.Join(out, name), text, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	program := filepath.Join(out, "collections")
	sh.Run("go", "build", "-buildmode=c-shared", "-trimpath", "-o", filepath.Join(out, "libattic.so"), "./testdata/libattic")
	sh.Run("c++", "-std=c++11", "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-fsyntax-only", "-xc++", filepath.Join(out, "attic.h"))
	sh.Run("cc", "-std=c11", "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all",
		"-I", out, "-o", program, "testdata/collections.c", "-L", out, "-Wl,-rpath,"+out, "-lattic", "-pthread")
	server, err := hosting.Serve(awkward.Attic, hosting.Config{Listen: "127.0.0.1:0", KeepEmpty: true})
	if err != nil {
		t.Fatal(err)
	}
	defer server.Close()
	sh.Run(program, server.Invite())
}
