package bot

import "sync"

const maxRecentIDs = 4096

// recentIDs remembers the latest interactions, since Discord may deliver one twice.
// It holds two generations and forgets the older all at once, so it always knows at
// least the last maxRecentIDs/2. It is safe for concurrent use.
type recentIDs struct {
	mu           sync.Mutex
	newer, older map[snowflake]struct{}
}

func newRecentIDs() *recentIDs {
	return &recentIDs{newer: map[snowflake]struct{}{}, older: map[snowflake]struct{}{}}
}

// remember adds an ID, and reports whether it was known already.
func (r *recentIDs) remember(id snowflake) (repeat bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	_, inNewer := r.newer[id]
	_, inOlder := r.older[id]
	if len(r.newer) == maxRecentIDs/2 {
		r.newer, r.older = r.older, r.newer
		clear(r.newer)
	}
	r.newer[id] = struct{}{}
	return inNewer || inOlder
}
