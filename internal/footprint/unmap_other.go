//go:build !linux

package footprint

func unmapStartUpCode() {}
