package quickconn

import (
	"bytes"
	"crypto/rand"
	"errors"
	"io"
	"net"
	"os"
	"testing"
	"time"

	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

func pair(t *testing.T) (a, b *Conn) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	testkit.Must(t, err)
	defer listener.Close()
	dialled, err := net.Dial("tcp", listener.Addr().String())
	testkit.Must(t, err)
	accepted, err := listener.Accept()
	testkit.Must(t, err)
	t.Cleanup(func() { dialled.Close(); accepted.Close() })
	return New(dialled), New(accepted)
}

func TestMoreThanTheKernelTakesAtOnceArrivesWhole(t *testing.T) {
	a, b := pair(t)
	sent, written := make([]byte, 16<<20), make(chan error, 1)
	rand.Read(sent)
	go func() {
		_, err := a.Write(sent)
		written <- errors.Join(err, a.Close())
	}()
	got, err := io.ReadAll(b)
	testkit.Must(t, errors.Join(err, testkit.Receive(t, written)))
	testkit.Want(t, "the same bytes", bytes.Equal(got, sent), true)
}

func TestErrorsAreTheUsualOnes(t *testing.T) {
	a, _ := pair(t)
	wantFailure := func(want error) {
		_, reading := a.Read(make([]byte, 1))
		_, writing := a.Write([]byte("x"))
		if !errors.Is(reading, want) || !errors.Is(writing, want) {
			t.Errorf("got %v and %v, want %v", reading, writing, want)
		}
	}
	testkit.Must(t, a.SetDeadline(time.Unix(1, 0)))
	wantFailure(os.ErrDeadlineExceeded)
	testkit.Must(t, a.Close())
	wantFailure(net.ErrClosed)
}

// The race detector judges this one.
func TestWhatPrecedesAWriteIsSeenAfterItsRead(t *testing.T) {
	a, b := pair(t)
	for _, ends := range [][2]net.Conn{{a, b.Conn}, {b.Conn, a}} {
		var note string
		go func() {
			note = "written"
			_, _ = ends[0].Write([]byte("x"))
		}()
		_, err := ends[1].Read(make([]byte, 1))
		testkit.Must(t, err)
		testkit.Want(t, "the note", note, "written")
	}
}
