// Package footprint keeps the running bot's memory small. docs/performance.md has what each step saves.
package footprint

import (
	"os"
	"runtime"
	"runtime/debug"
)

const (
	// softMemoryLimit makes Go collect garbage sooner when exports fill the memory
	// that they are allowed, so that the process stays within 256 MB.
	softMemoryLimit = 176 << 20

	// garbagePercent is below Go's 100, which trades a little speed under load for a smaller heap.
	garbagePercent = 85
)

// Reduce is for the end of start-up. It leaves alone whatever the host has set with GOMEMLIMIT or GOGC.
func Reduce() {
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(softMemoryLimit)
	}
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(garbagePercent)
	}
	runtime.MemProfileRate = 0 // Nothing reads that profile.
	unmapStartUpCode()
}
