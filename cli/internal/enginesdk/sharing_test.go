//go:build engines

package enginesdk

import (
	"archive/zip"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/internal/bind/sdk"
	"github.com/tickhall/tickhall/internal/testkit/testshell"
)

// checkGitTakesThePackage adds a package that has been built to a repository with the usual rules for editors, Go and Unity.
func checkGitTakesThePackage(t *testing.T, dir string) {
	repository := t.TempDir()
	sh := testshell.Shell{T: t, Dir: dir, Env: []string{"GIT_DIR=" + repository, "GIT_WORK_TREE=" + dir}}
	sh.Run("git", "init", "--quiet")
	ignored := filepath.Join(repository, "ignored")
	write(t, ignored, "*~\n*.exe\n*.csproj\n")
	taken := strings.Fields(sh.Run("git", "-c", "core.excludesFile="+ignored, "ls-files", "--others", "--exclude-standard"))
	for _, file := range []string{"Helper~/" + sdk.HelperName(Here.OS, Here.Arch), "Tickhall.csproj", "package.json.meta"} {
		if !slices.Contains(taken, file) {
			t.Errorf("Git leaves %s out", file)
		}
	}
	if slices.ContainsFunc(taken, func(file string) bool { return strings.HasPrefix(file, ".build/") }) {
		t.Errorf("Git takes the build's files: %v", taken)
	}
}

// checkNuGetTakesTheHelper packs a package that has been built.
func checkNuGetTakesTheHelper(t *testing.T, dir string) {
	feed := t.TempDir()
	dotnet(t).Run("dotnet", "pack", dir, "--no-build", "--configuration", "Debug", "--output", feed)
	packed, err := zip.OpenReader(glob(t, feed, "*.nupkg")[0])
	if err != nil {
		t.Fatal(err)
	}
	defer packed.Close()
	helper := "any/any/" + sdk.HelperName(Here.OS, Here.Arch)
	if _, err := fs.Stat(packed, "contentFiles/"+helper); err != nil {
		t.Error(err)
	}
	manifest, err := fs.ReadFile(packed, "Tickhall.nuspec")
	if copied := `include="` + helper + `" buildAction="None" copyToOutput="true"`; err != nil || !strings.Contains(string(manifest), copied) {
		t.Errorf("got %v and a manifest without %s:\n%s", err, copied, manifest)
	}
}
