package csharp

import (
	"io/fs"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tickhall/tickhall/internal/bind/model"
	"github.com/tickhall/tickhall/internal/testkit/awkward"
)

func TestAllThatUnityImportsHasAMetaFileWithItsOwnGUID(t *testing.T) {
	files := fstest.MapFS{}
	for name, text := range Files(model.Of(awkward.Worse)) {
		files[name] = &fstest.MapFile{Data: text}
	}
	owners := map[string]string{}
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || strings.HasSuffix(name, ".meta") {
			return err
		}
		meta, _ := fs.ReadFile(files, name+".meta")
		guid := regexp.MustCompile(`^fileFormatVersion: 2\nguid: ([0-9a-f]{32})\n`).FindSubmatch(meta)
		imported := strings.HasPrefix(name, "csharp/") && !strings.HasPrefix(entry.Name(), ".")
		switch {
		case imported != (guid != nil), imported && entry.IsDir() != strings.Contains(string(meta), "folderAsset: yes"):
			t.Errorf("%s has the meta file %q", name, meta)
		case imported && owners[string(guid[1])] != "":
			t.Errorf("%s has the GUID of %s", name, owners[string(guid[1])])
		case imported:
			owners[string(guid[1])] = name
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	// Studios' scenes and prefabs name these components by GUID, so a change would leave each with a missing script.
	for guid, name := range map[string]string{
		"74e7ca4184719f8386b15f887136f93f": "csharp/Runtime/Unity/TickhallWorld.cs",
		"42ab555ac6bd5b51bb560e968922d91f": "csharp/Runtime/Unity/TickhallView.cs",
	} {
		if owners[guid] != name {
			t.Errorf("%s no longer has the GUID %s", name, guid)
		}
	}
}
