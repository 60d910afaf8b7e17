package backup

import (
	"bufio"
	"compress/gzip"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
)

var (
	errNoBackup = errors.New("this is not a backup: give a file that canfield export wrote")
	errCutShort = errors.New("the backup is cut short: its last line is missing")
)

// parse visits each item of a backup and gives its format and checksum. Only a nil error
// shows that the items were sound.
func parse(r io.Reader, visit func(item) error) (format int, checksum string, err error) {
	if r, err = plainText(r); err != nil {
		return 0, "", err
	}
	lines, sum := json.NewDecoder(r), sha256.New()
	var first header
	if lines.Decode(&first) != nil || first.Is != magic || first.Format < 1 {
		return 0, "", errNoBackup
	}
	if first.Format > store.Format {
		return 0, "", fmt.Errorf("the backup has format %d and this program reads formats up to %d: run a newer canfield; nothing was changed", first.Format, store.Format)
	}
	for line := 2; ; line++ {
		var next item
		switch err := lines.Decode(&next); {
		case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
			return 0, "", errCutShort
		case err != nil:
			return 0, "", fmt.Errorf("the backup is damaged at line %d: %w", line, err)
		case next.End == "":
			if err := errors.Join(json.NewEncoder(sum).Encode(next), visit(next)); err != nil {
				return 0, "", err
			}
		case next.End != hex.EncodeToString(sum.Sum(nil)):
			return 0, "", errors.New("the backup is damaged, or was edited: it does not match the checksum in its last line")
		case lines.More():
			return 0, "", fmt.Errorf("the backup ends at line %d, and more follows: import one backup at a time", line)
		default:
			return first.Format, next.End, nil
		}
	}
}

// plainText undoes gzip, and the byte-order mark or UTF-16 that a Windows
// shell's redirection adds.
func plainText(r io.Reader) (io.Reader, error) {
	buffered := bufio.NewReader(r)
	r = buffered
	if start, _ := buffered.Peek(2); string(start) == "\x1f\x8b" {
		var err error
		if r, err = gzip.NewReader(buffered); err != nil {
			return nil, fmt.Errorf("the backup is damaged: %w", err)
		}
	}
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop)), nil
}
