// Package scaffold writes a new game's module. It copies an example from the very Tickhall that the module
// will build on, so a template is ordinary code that is tested with the rest, and always fits.
package scaffold

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/tickhall/tickhall/internal/base/release"
)

const (
	tickhall = release.Module
	remedy   = "give a checkout of Tickhall with --tickhall DIR"
)

// gitURL matches SCHEME://… and USER@HOST:PATH.
var gitURL = regexp.MustCompile(`^(\w+://|[\w.-]+@[\w.-]+:)`)

// fetchFrom says how to have Go fetch Tickhall from a repository other than the one that its path names.
func fetchFrom(url string) string {
	return fmt.Sprintf(`run "git config --global url.%s.insteadOf https://%s" and "go env -w GOPRIVATE=%[2]s"`, url, tickhall)
}

// Source is a copy of Tickhall's source on this machine. Its fields are those of "go mod download -json".
type Source struct {
	Dir string
	// These are empty for a checkout.
	Version, Sum, GoModSum string
}

func (s Source) String() string {
	if s.Version == "" {
		return "the checkout at " + s.Dir
	}
	return "Tickhall " + s.Version
}

// Manual returns the path of the page to read next, for a game from a template.
func (s Source) Manual(example string) string {
	return filepath.Join(s.Dir, "docs", templates[example].manual)
}

// Find takes a checkout's directory or a version. With neither, it looks for what this program was built from.
func Find(ctx context.Context, wanted string) (Source, error) {
	_, missing := os.Stat(wanted)
	switch version := release.Version(); {
	case wanted == "" && version != "":
		return download(ctx, version)
	case wanted == "":
		_, file, _, _ := runtime.Caller(0)
		if dir := cmp.Or(checkoutAround(file), checkoutAround(".")); dir != "" {
			return Source{Dir: dir}, nil
		}
		return Source{}, errors.New("cannot find the source that this program was built from; " + remedy)
	case missing != nil && gitURL.MatchString(wanted):
		return Source{}, errors.New("--tickhall takes a checkout or a version, and no URL; " + fetchFrom(wanted) + ", and give a tag or a branch")
	case missing != nil && filepath.Base(wanted) == wanted:
		return download(ctx, wanted)
	case missing != nil || checkoutAround(wanted) == "":
		return Source{}, fmt.Errorf("%s has no go.mod of %s; %s", wanted, tickhall, remedy)
	}
	return Source{Dir: checkoutAround(wanted)}, nil
}

// checkoutAround returns the root of the checkout that path is in, or "".
func checkoutAround(path string) string {
	dir, err := filepath.Abs(path)
	for ; err == nil && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if data, err := os.ReadFile(filepath.Join(dir, "go.mod")); err == nil && modfile.ModulePath(data) == tickhall {
			return dir
		}
	}
	return ""
}

func download(ctx context.Context, version string) (Source, error) {
	command := exec.CommandContext(ctx, "go", "mod", "download", "-json", tickhall+"@"+version)
	command.Dir = os.TempDir() // away from any module, whose go.sum it would change
	output, err := command.Output()
	var answer struct {
		Source
		Error string
	}
	err = cmp.Or(err, json.Unmarshal(output, &answer))
	if err != nil {
		_ = json.Unmarshal(output, &answer) // a failure explains itself there
		cause := strings.Join(strings.Fields(cmp.Or(answer.Error, err.Error())), " ")
		return Source{}, fmt.Errorf("cannot fetch Tickhall %s (%s); %s, or for a repository of your own %s", version, cause, remedy, fetchFrom("URL"))
	}
	return answer.Source, nil
}
