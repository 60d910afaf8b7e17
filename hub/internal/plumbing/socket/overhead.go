package socket

import (
	"errors"
	"time"
)

const (
	// A message's bytes are given back only once it is whole, so the burst has room for the largest.
	overheadBurst     = MaxMessageBytes + 4<<10
	overheadPerSecond = 100
	longestHeader     = 14
)

var errOverhead = errors.New("too many pings or other frames without a message")

// overhead meters what a client sends that is no message: pings, pongs and empty
// fragments, which the library deals with unseen. The nil overhead allows everything.
type overhead struct {
	used int64
	at   time.Duration
}

// read counts bytes at a time since the epoch.
func (o *overhead) read(bytes int, now time.Duration) error {
	if o == nil {
		return nil
	}
	seconds := (now - o.at) / time.Second
	o.at += seconds * time.Second
	if o.used = max(o.used-int64(seconds)*overheadPerSecond, 0) + int64(bytes); o.used > overheadBurst {
		return errOverhead
	}
	return nil
}

// forgive takes a message off the count.
func (o *overhead) forgive(text []byte) {
	if o != nil {
		o.used -= int64(len(text) + longestHeader)
	}
}
