package store

import (
	"bytes"
	"errors"
	"reflect"
	"slices"
	"testing"
)

func FuzzPackKeepsEveryByte(f *testing.F) {
	for _, log := range []string{
		`{"type":"created"}|1798200090000 1 wf|1798200089000 0 d|7`, "0|007|-5|+5|1e3|", "999999999999999999|1|99999999999999999999999 x", "\xff\x00|é",
	} {
		f.Add([]byte(log))
	}
	f.Fuzz(func(t *testing.T, log []byte) {
		if bytes.Contains(log, []byte(packMark)) {
			t.Skip("no entry begins with a NUL")
		}
		entries := bytes.Split(log, []byte("|"))
		pack, _, err := Pack(Seal(entries))
		if err != nil {
			t.Fatal(err)
		}
		read, err := Unseal(Head{}, [][]byte{pack})
		if err != nil || !slices.EqualFunc(read, entries, func(e Entry, data []byte) bool { return bytes.Equal(e.Data, data) }) {
			t.Errorf("got %v, %v", read, err)
		}
	})
}

func TestDamagedPackIsNeverMisread(t *testing.T) {
	records := Seal([][]byte{[]byte(`{"type":"created"}`), []byte("1798200090000 1 wf"), []byte("1798200091000 0 d")})
	pack, _, _ := Pack(records)
	want, _ := Unseal(Head{}, records)
	for i := range pack {
		damaged := [][]byte{pack[:i]}
		for bit := range 8 {
			damaged = append(damaged, slices.Concat(pack[:i], []byte{pack[i] ^ 1<<bit}, pack[i+1:]))
		}
		for _, record := range damaged {
			if got, err := Unseal(Head{}, [][]byte{record}); !errors.Is(err, ErrDamaged) && !reflect.DeepEqual(got, want) {
				t.Errorf("%q gives %v, %v", record, got, err)
			}
		}
	}
}
