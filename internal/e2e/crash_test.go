//go:build unix

package e2e

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
)

func TestTheDocumentedUnitRestartsAfterACrash(t *testing.T) {
	w := ordinaryWorld(t)
	if code := w.launch([]string{"LOG_LEVEL=loud"}).exitCode(); code != 2 {
		t.Errorf("a bad setting exits with %d", code)
	}
	p := w.start()
	w.check(p.command.Process.Signal(syscall.SIGQUIT)) // The runtime ends the process as it does after a panic.
	crash := fmt.Sprint(p.exitCode())

	docs, err := os.ReadFile("../../docs/hosting.md")
	w.check(err)
	if crash == "0" || !strings.Contains(string(docs), "\nRestart=on-failure\n") {
		t.Errorf("a crash exits with %s, and the unit must restart on failure", crash)
	}
	for _, match := range regexp.MustCompile(`(?m)^(?:RestartPreventExitStatus|SuccessExitStatus)=(.*)`).FindAllStringSubmatch(string(docs), -1) {
		if slices.Contains(strings.Fields(match[1]), crash) {
			t.Errorf("%s keeps the unit down after a crash", match[0])
		}
	}
}
