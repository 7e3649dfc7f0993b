//go:build cpus

package physics_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// goFor runs the go command for another CPU. It has the flags of a release, so that the two share their compiled packages.
func goFor(t *testing.T, cpu string, args ...string) string {
	t.Helper()
	command := exec.Command("go", args...)
	command.Env = append(os.Environ(), strings.Fields(cpu+" CGO_ENABLED=0 GOFLAGS=-trimpath")...)
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", cpu, err, output)
	}
	return string(output)
}

// This test needs Node.js and qemu-aarch64.
func TestPhysicsLevelsAndPathsHaveTheSameBitsOnEveryCPU(t *testing.T) {
	root := strings.TrimSpace(goFor(t, "", "env", "GOROOT"))
	for cpu, runner := range map[string]string{
		"GOARCH=arm64":        "qemu-aarch64",
		"GOARCH=wasm GOOS=js": filepath.Join(root, "lib/wasm/go_js_wasm_exec"),
	} {
		output := goFor(t, cpu, "test", "-vet=off", "-exec="+runner, "-run=GoldenHash", ".", "./level", "./nav")
		if strings.Contains(output, "no tests to run") {
			t.Errorf("%s: a package has no golden hash:\n%s", cpu, output)
		}
	}
}

// A hash covers only the lines that its test reaches. This reads every instruction that is compiled for arm64, where Go fuses
// most. It builds the tests too, because generic code is compiled where it is used.
func TestNothingIsLeftToTheCPU(t *testing.T) {
	listing := goFor(t, "GOARCH=arm64", "test", "-vet=off", "-c", "-o", os.DevNull, "-gcflags=./...=-S", ".")
	listing += goFor(t, "GOARCH=arm64", "build", "-gcflags=./...=-S", "./level", "./nav")
	for _, file := range []string{"physics/colliders.go", "rigid/stack.go", "level/gltf_scene.go", "nav/search.go"} {
		if !strings.Contains(listing, file+":") {
			t.Errorf("the listing lacks %s", file)
		}
	}
	const fused = `FN?M(ADD|SUB)[DS]`
	const inexact = `CALL\tmath\.(?i:(arch)?(a?(sin|cos|tan)|exp|log|pow[(.]|hypot|cbrt))`
	for _, found := range regexp.MustCompile(`(?m)\((\S+\.go):(\d+)\)\t(`+fused+`|`+inexact+`).*$`).FindAllStringSubmatch(listing, -1) {
		if !strings.HasSuffix(found[1], "_test.go") {
			t.Errorf("%s: use geom.Mul, or geom's own function", found[0])
		}
	}
}
