//go:build unix

package faulttest

import (
	"bufio"
	"io"
	"net"
	"net/http"
	"os"
	"testing"
	"time"

	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

// TestFrozenNodeAnswersNothing checks what every test that freezes a process relies on.
func TestFrozenNodeAnswersNothing(t *testing.T) {
	t.Parallel()
	takeTurn(t)
	f := startFleet(t, 1, onFile(t))
	conn, err := net.Dial("tcp", f.addr(0))
	testkit.Must(t, err)
	defer conn.Close()
	answers := bufio.NewReader(conn)
	for range 400 {
		freeze(f.nodes[0], func() {
			_, err := io.WriteString(conn, "HEAD /healthz HTTP/1.1\r\nHost: a\r\n\r\n")
			testkit.Must(t, err)
			testkit.Must(t, conn.SetReadDeadline(time.Now().Add(time.Millisecond)))
			_, err = answers.Peek(1)
			want(t, "it was silent", os.IsTimeout(err), true)
		})
		testkit.Must(t, conn.SetReadDeadline(time.Now().Add(testkit.Patience)))
		answer, err := http.ReadResponse(answers, &http.Request{Method: http.MethodHead})
		testkit.Must(t, err)
		testkit.Must(t, answer.Body.Close())
	}
}
