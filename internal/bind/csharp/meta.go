package csharp

import (
	"crypto/sha256"
	"fmt"
	"path"
	"strings"
)

// metaFiles returns a .meta file for each file and folder of the package. Unity ignores what has none in a package
// that it may not write to, as one from a Git URL or a tarball is.
func metaFiles(files map[string][]byte) map[string][]byte {
	metas := map[string][]byte{}
	for name := range files {
		asset, packaged := strings.CutPrefix(name, packageDir)
		if !packaged || strings.HasPrefix(asset, ".") {
			continue
		}
		metas[name+".meta"] = metaFile(asset)
		for folder := path.Dir(asset); folder != "."; folder = path.Dir(folder) {
			metas[packageDir+folder+".meta"] = append(metaFile(folder), "folderAsset: yes\n"...)
		}
	}
	return metas
}

// metaFile takes the GUID from the path alone, since scenes refer to a script by it, on every machine and in every release.
func metaFile(asset string) []byte {
	hash := sha256.Sum256([]byte("com.tickhall.sdk/" + asset))
	return fmt.Appendf(nil, "fileFormatVersion: 2\nguid: %x\n", hash[:16])
}
