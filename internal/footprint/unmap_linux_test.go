package footprint

import (
	"slices"
	"testing"
)

func TestOnlyUnalteredPagesOfTheBinaryAreUnmapped(t *testing.T) {
	const smaps = `00400000-00f01000 r-xp 00000000 fe:00 99    /opt/wing it
Anonymous:             0 kB
Swap:                  0 kB
00f01000-01a93000 r--p 00b01000 fe:00 99    /opt/wing it
Anonymous:           512 kB
Swap:                  0 kB
01a93000-01a94000 r--p 01693000 fe:00 99    /opt/wing it
Anonymous:             0 kB
Swap:                  4 kB
01a94000-01b84000 rw-p 01694000 fe:00 99    /opt/wing it
Anonymous:             0 kB
Swap:                  0 kB
7fd58d88-7fd58d98 r--s 00000000 fe:00 12    /opt/wingit.db-shm
Anonymous:             0 kB
Swap:                  0 kB
`
	if got := unalteredSpans(smaps, "/opt/wing it"); !slices.Equal(got, []span{{0x400000, 0xf01000}}) {
		t.Errorf("got %x", got)
	}
}
