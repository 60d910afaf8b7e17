package store

import (
	"crypto/sha256"
	"fmt"
	"slices"
)

// HashSize is the length of a log's running hash.
const HashSize = 8

// Head identifies a log's whole content. The zero Head is the empty log. The
// length alone would not do: after a failover a log can shrink and grow back
// different.
type Head struct {
	Len  int
	Hash [HashSize]byte
}

// After is the head once entry is appended.
func (h Head) After(entry []byte) Head {
	sum := sha256.Sum256(slices.Concat(h.Hash[:], entry))
	return Head{Len: h.Len + 1, Hash: [HashSize]byte(sum[:])}
}

// Entry is an element of a log, with the head that it made.
type Entry struct {
	Head Head
	Data []byte
}

// Record is how an entry is kept: the running hash, then the data.
func (e Entry) Record() []byte { return slices.Concat(e.Head.Hash[:], e.Data) }

// Seal gives the records of a whole log.
func Seal(entries [][]byte) [][]byte {
	var head Head
	records := make([][]byte, len(entries))
	for i, data := range entries {
		head = head.After(data)
		records[i] = Entry{head, data}.Record()
	}
	return records
}

// Unseal checks and unwraps a log's records after from. Unless from is the
// empty log, records begins one early, with the record that made from, or else with a pack.
func Unseal(from Head, records [][]byte) ([]Entry, error) {
	if len(records) == 0 || !isPack(records[0]) {
		return unseal(from, records)
	}
	packed, _ := openPack(records[0])
	known := []Entry{{Head: packed}}
	if from.Len < packed.Len || from.Len == 0 {
		var err error
		if known, err = unpack(records[0]); err != nil {
			return nil, err
		}
	}
	later, err := unseal(packed, records)
	known = append(known, later...)
	if err != nil {
		return nil, err
	} else if from.Len == 0 {
		return known, nil
	}
	if i := slices.IndexFunc(known, func(e Entry) bool { return e.Head == from }); i >= 0 {
		return known[i+1:], nil
	}
	return nil, ErrDiverged
}

func unseal(from Head, records [][]byte) ([]Entry, error) {
	if from.Len > 0 {
		if len(records) == 0 || len(records[0]) < HashSize || [HashSize]byte(records[0]) != from.Hash {
			return nil, ErrDiverged
		}
		records = records[1:]
	}
	entries := make([]Entry, len(records))
	for i, record := range records {
		data := record[min(len(record), HashSize):]
		from = from.After(data)
		if len(record) < HashSize || [HashSize]byte(record) != from.Hash {
			return nil, fmt.Errorf("%w: entry %d of a log does not match its hash", ErrDamaged, from.Len)
		}
		entries[i] = Entry{from, data}
	}
	return entries, nil
}
