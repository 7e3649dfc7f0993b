// Package release tells which version of Tickhall a program was built from.
package release

import "runtime/debug"

// Module is Tickhall's module path.
const Module = "github.com/tickhall/tickhall"

// stamp is set by deploy/release.sh.
var stamp string

// Version returns a version or a commit that Go can fetch, or "" for a plain build of a checkout.
func Version() string {
	if info, ok := debug.ReadBuildInfo(); ok && stamp == "" {
		for _, module := range append(info.Deps, &info.Main) {
			if module.Path == Module && module.Replace == nil && module.Sum != "" {
				return module.Version
			}
		}
	}
	return stamp
}
