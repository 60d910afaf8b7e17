package boltstore

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"

	bolt "go.etcd.io/bbolt"

	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
)

// checksumMarker holds the number of the last transaction, and the checksum after it.
var checksumMarker = []byte("checksum")

// checksum adds up a hash of every entry, so a write can keep it right. It shows what the library
// has no check for: a changed byte, or pages that fit together and are from different moments.
type checksum uint64

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

func checksumOf(bucket, key, value []byte) checksum {
	if bytes.Equal(bucket, metaBucket) {
		return 0
	}
	hash := crc32.Update(uint32(len(key)), castagnoli, bucket)
	return checksum(crc32.Update(crc32.Update(hash, castagnoli, key), castagnoli, value))
}

// check passes a file that a program which keeps no checksum has written to since.
func (sum checksum) check(tx *bolt.Tx) error {
	if after, marked := readMark(tx); after < tx.ID() || (after == tx.ID() && marked == sum) {
		return nil
	}
	return fmt.Errorf("%w: its content does not match its checksum", store.ErrDamaged)
}

// readMark gives transaction 0 for a file without a checksum.
func readMark(tx *bolt.Tx) (after int, sum checksum) {
	if meta := tx.Bucket(metaBucket); meta != nil {
		if mark := meta.Get(checksumMarker); mark != nil {
			return int(binary.BigEndian.Uint64(mark)), checksum(binary.BigEndian.Uint64(mark[8:]))
		}
	}
	return 0, 0
}

// sumBefore asks the file, since a commit that reported a failure may stand all the same.
func (s *boltStore) sumBefore(tx *bolt.Tx) checksum {
	if after, sum := readMark(tx); after == tx.ID()-1 {
		return sum
	}
	return s.sum
}

func (sum checksum) mark(tx *bolt.Tx) []byte {
	return binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint64(nil, uint64(tx.ID())), uint64(sum))
}

// change is a transaction that keeps the checksum. Entries are written only through put and remove.
type change struct {
	*bolt.Tx
	sum checksum
}

func (c *change) put(bucket, key, value []byte) error {
	c.subtract(bucket, key)
	c.sum += checksumOf(bucket, key, value)
	return c.Bucket(bucket).Put(key, value)
}

func (c *change) remove(bucket, key []byte) error {
	c.subtract(bucket, key)
	return c.Bucket(bucket).Delete(key)
}

func (c *change) subtract(bucket, key []byte) {
	if found, value := c.Bucket(bucket).Cursor().Seek(key); bytes.Equal(found, key) {
		c.sum -= checksumOf(bucket, key, value)
	}
}

func (c *change) seal() error { return c.Bucket(metaBucket).Put(checksumMarker, c.sum.mark(c.Tx)) }
