package presence

import (
	"encoding/binary"
	"hash/crc32"
	"slices"
)

const (
	markSize = 4
	// maxMarks bounds what a node stores. Players past it count once on each node.
	maxMarks = 2048
)

// share is one node's watchers of a channel.
type share struct {
	count int
	// marks has a hash for each player among them, by which nodes tell whom they share.
	marks string
}

func shareOf(channel string, players map[string]bool, anonymous int) share {
	hashes := make([]uint32, 0, len(players))
	for player := range players {
		hashes = append(hashes, crc32.ChecksumIEEE([]byte(channel+player)))
	}
	slices.Sort(hashes)
	var marks []byte
	for _, hash := range hashes[:min(len(hashes), maxMarks)] {
		marks = binary.BigEndian.AppendUint32(marks, hash)
	}
	return share{len(players) + anonymous, string(marks)}
}

// people counts those in some nodes' shares.
func people(shares map[string]share) (total int) {
	met := map[string]bool{}
	for _, s := range shares {
		total += s.count
		for i := 0; i+markSize <= len(s.marks); i += markSize {
			if mark := s.marks[i : i+markSize]; met[mark] {
				total--
			} else {
				met[mark] = true
			}
		}
	}
	return max(total, 0) // a node's count and its marks are not stored at once
}
