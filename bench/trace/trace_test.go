package main

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

func TestATraceReadsTheSameHoweverItWasSaved(t *testing.T) {
	clean := header + "\n"
	for tick := range 2 * warmUpTicks {
		clean += fmt.Sprintf("%d,7,player,%d.5,0,0,0,0,0,1,100,0\n", tick, tick)
	}
	read := func(text string) *trace {
		path := filepath.Join(t.TempDir(), "trace.csv")
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		got, err := readTrace(path)
		if err != nil {
			t.Fatalf("%.80q: %v", text, err)
		}
		return got
	}
	want := read(clean)
	for _, text := range []string{
		"\ufeffMy trace\r\n\r\n" + strings.ToUpper(strings.ReplaceAll(clean, "\n", "\r\n")),
		strings.ReplaceAll(clean, ",", "\t"),
		strings.ReplaceAll(clean, ",", ";") + ";;;\n",
		strings.NewReplacer(",", ";", ".", ",").Replace(clean),
	} {
		if !reflect.DeepEqual(read(text), want) {
			t.Errorf("%.80q reads as another trace", text)
		}
	}
}
