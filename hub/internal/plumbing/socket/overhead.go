package socket

import (
	"errors"
	"io"
	"time"
)

const (
	// A frame's bytes are given back only once it is whole, so the burst has room for the largest.
	overheadBurst     = MaxMessageBytes + 4<<10
	overheadPerSecond = 100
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
	o.used = max(o.used-int64(seconds)*overheadPerSecond, 0) + int64(bytes)
	if o.used > overheadBurst {
		return errOverhead
	}
	return nil
}

// forgive takes a frame with so many bytes of a message off the count.
func (o *overhead) forgive(bytes int) {
	const shortHeader, longHeader = 6, 8
	switch {
	case o == nil:
	case bytes <= longestShort:
		o.used -= int64(shortHeader + bytes)
	default:
		o.used -= int64(longHeader + bytes)
	}
}

// forgiven is a message of which each fragment is forgiven as it comes: the library gives one a call at most.
type forgiven struct {
	message  io.Reader
	overhead *overhead
}

func (f forgiven) Read(into []byte) (int, error) {
	n, err := f.message.Read(into)
	f.overhead.forgive(n)
	return n, err
}
