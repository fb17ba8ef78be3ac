package footprint

import (
	"fmt"
	"os"
	"strings"

	"golang.org/x/sys/unix"
)

// span is a range of addresses.
type span struct{ start, end uintptr }

// unmapStartUpCode lets go of the pages of the binary that have been touched so far. Many were
// needed only to initialise packages. Linux maps the others back from its cache as they are used.
func unmapStartUpCode() {
	binary, err := os.Executable()
	mappings, readErr := os.ReadFile("/proc/self/smaps")
	if err != nil || readErr != nil {
		return
	}
	for _, pages := range unalteredSpans(string(mappings), binary) {
		unix.Syscall(unix.SYS_MADVISE, pages.start, pages.end-pages.start, unix.MADV_DONTNEED) // A failure only leaves them mapped.
	}
}

// unalteredSpans lists the read-only mappings of a file that hold nothing but what is
// in that file. One that a loader or a debugger has written to would lose those changes.
func unalteredSpans(smaps, path string) (spans []span) {
	var current span
	var readOnlyFile bool
	for line := range strings.Lines(smaps) {
		var permissions string
		var header span
		if _, err := fmt.Sscanf(line, "%x-%x %s", &header.start, &header.end, &permissions); err == nil {
			current, readOnlyFile = header, strings.HasPrefix(permissions, "r-") && strings.HasSuffix(line, " "+path+"\n")
		}
		// Altered pages count as anonymous or, once they have been paged out, as swap. That line comes later.
		switch field := strings.Fields(line); {
		case len(field) < 2:
		case field[0] == "Anonymous:":
			readOnlyFile = readOnlyFile && field[1] == "0"
		case field[0] == "Swap:" && field[1] == "0" && readOnlyFile:
			spans = append(spans, current)
		}
	}
	return spans
}
