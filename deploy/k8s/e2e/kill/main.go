// Command kill sends SIGKILL to the session process of the pod that it runs in. e2e.sh needs it because Kubernetes
// sends SIGTERM first even to a pod that is deleted by force, and a hand-off is quick enough to beat what follows.
package main

import (
	"log"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

func main() {
	files, _ := filepath.Glob("/proc/[0-9]*/cmdline") // the pattern is valid
	for _, file := range files {
		if line, _ := os.ReadFile(file); !strings.HasPrefix(string(line), "/tickhall\x00session\x00") {
			continue
		}
		id, _ := strconv.Atoi(filepath.Base(filepath.Dir(file))) // it is a number
		process, err := os.FindProcess(id)
		if err == nil {
			err = process.Kill()
		}
		if err != nil {
			log.Fatal(err)
		}
		return
	}
	log.Fatal("no session process is in sight; set shareProcessNamespace on the pod")
}
