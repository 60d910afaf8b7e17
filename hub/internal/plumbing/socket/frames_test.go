package socket

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"nhooyr.io/websocket"

	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

// The bits of a frame's first byte, by RFC 6455, section 5.2.
const (
	opMore, opText, opBinary, opClose, opPing, opPong = 0, 1, 2, 8, 9, 10
	fin, reservedBit                                  = 0x80, 0x40
)

// frame is as a client sends it.
func frame(first byte, payload string) string {
	bytes := []byte{first, 0x80 | byte(len(payload))}
	if len(payload) > 125 {
		bytes = binary.BigEndian.AppendUint16([]byte{first, 0x80 | 126}, uint16(len(payload)))
	}
	mask := []byte{0x12, 0x34, 0x56, 0x78}
	bytes = append(bytes, mask...)
	for i := range len(payload) {
		bytes = append(bytes, payload[i]^mask[i%4])
	}
	return string(bytes)
}

func closing(code uint16, reason string) string {
	return frame(fin|opClose, string(binary.BigEndian.AppendUint16(nil, code))+reason)
}

func byteByByte(text string) string {
	frames := []string{frame(opText, text[:1])}
	for i := 1; i < len(text)-1; i++ {
		frames = append(frames, frame(opMore, text[i:i+1]))
	}
	return strings.Join(frames, "") + frame(fin|opMore, text[len(text)-1:])
}

// exchange sends early with the handshake, and late after its answer. Then it hangs up its half of
// the connection, and lists the frames that the server sends before it does the same.
func exchange(t *testing.T, early, late string) string {
	t.Helper()
	conn, err := net.Dial("tcp", plainSite(t).http.Listener.Addr().String())
	testkit.Must(t, err)
	defer conn.Close()
	testkit.Must(t, conn.SetDeadline(time.Now().Add(testkit.Patience)))
	fmt.Fprint(conn, "GET / HTTP/1.1\r\nHost: test\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n",
		"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n", early)
	answer := bufio.NewReader(conn)
	response, err := http.ReadResponse(answer, nil)
	testkit.Must(t, err)
	defer response.Body.Close()
	fmt.Fprint(conn, late)
	_ = conn.(*net.TCPConn).CloseWrite() // the server may have hung up first
	received, err := io.ReadAll(answer)
	testkit.Must(t, err)
	return describe(received)
}

func describe(received []byte) string {
	var frames []string
	for len(received) > 0 {
		first, size, at := received[0], int(received[1]), 2
		if size == 126 {
			size, at = int(binary.BigEndian.Uint16(received[2:])), 4
		}
		payload := string(received[at : at+size])
		if first == fin|opClose && size >= 2 {
			payload = fmt.Sprint(binary.BigEndian.Uint16(received[at:]))
		}
		kind := map[byte]string{fin | opText: "text", fin | opPong: "pong", fin | opClose: "close"}[first]
		frames, received = append(frames, kind+":"+payload), received[at+size:]
	}
	return strings.Join(frames, " ")
}

func TestFramesFollowRFC6455(t *testing.T) {
	largest, after := strings.Repeat("x", MaxMessageBytes), frame(fin|opText, "after")
	for name, c := range map[string]struct{ sent, want string }{
		"an empty message":             {frame(fin|opText, "") + after, "text: text:after"},
		"empty fragments":              {frame(opText, "") + frame(opMore, "a") + frame(fin|opMore, ""), "text:a"},
		"a character in two fragments": {byteByByte("é"), "text:é"},
		"one-byte fragments":           {strings.Repeat(byteByByte(largest), 2), "text:" + largest + " text:" + largest},
		"a ping between fragments":     {frame(opText, "a") + frame(fin|opPing, "p") + frame(fin|opMore, "b"), "pong:p text:ab"},
		"the longest ping":             {frame(fin|opPing, largest[:125]), "pong:" + largest[:125]},
		"pongs that nobody asked for":  {frame(fin|opPong, "") + frame(fin|opPong, "p") + after, "text:after"},

		"an unfinished fragment, then EOF": {frame(opText, "a"), ""},
		"a fragment and a header, and EOF": {frame(opText, "a") + frame(fin|opMore, "b")[:6], ""},
		"a header, then EOF":               {after[:6], ""},
		"half a frame, then EOF":           {after[:8], ""},

		"a close":                   {closing(1000, "adiós") + after, "close:1000"},
		"a close with no code":      {frame(fin|opClose, ""), "close:"},
		"a close with its own code": {closing(4999, ""), "close:4999"},
		"a close between fragments": {frame(opText, "a") + closing(1001, ""), "close:1001"},

		"a binary message":                 {frame(fin|opBinary, "a") + after, "close:1003"},
		"a binary message in fragments":    {frame(opBinary, "a") + frame(fin|opMore, "b"), "close:1003"},
		"text that is not UTF-8":           {frame(fin|opText, "caf\xe9") + after, "close:1007"},
		"text that ends in a character":    {byteByByte("aé"[:2]), "close:1007"},
		"a close reason that is not UTF-8": {closing(1000, "caf\xe9"), "close:1007"},
		"fragments that are too large":     {frame(opText, largest) + frame(fin|opMore, "x"), "close:1009"},

		"an unmasked frame":            {"\x81\x05plain" + after, "close:1002"},
		"a length with its top bit":    {"\x81\xff\x80\x00\x00\x00\x00\x00\x00\x01" + after, "close:1002"},
		"a reserved bit":               {frame(fin|reservedBit|opText, "a") + after, "close:1002"},
		"a reserved opcode":            {frame(fin|3, "") + after, "close:1002"},
		"a reserved control opcode":    {frame(fin|11, "") + after, "close:1002"},
		"a continuation of nothing":    {frame(fin|opMore, "a") + after, "close:1002"},
		"a message inside another":     {frame(opText, "a") + after, "close:1002"},
		"a ping that is too long":      {frame(fin|opPing, largest[:126]), "close:1002"},
		"a ping in fragments":          {frame(opPing, "a") + frame(fin|opMore, "b"), "close:1002"},
		"a close with half a code":     {frame(fin|opClose, "x"), "close:1002"},
		"a close with a reserved code": {closing(1005, ""), "close:1002"},
	} {
		t.Run(name, func(t *testing.T) {
			if got := exchange(t, "", c.sent); got != c.want {
				t.Errorf("got %.60q, want %.60q", got, c.want)
			}
		})
	}
}

func TestMessageSentWithTheHandshakeIsRead(t *testing.T) {
	text := strings.Repeat("x", 2*bufferBytes)
	testkit.Want(t, "the answer", exchange(t, frame(fin|opText, text), ""), "text:"+text)
}

func TestLongCloseReasonIsCutBetweenCharacters(t *testing.T) {
	p := plainSite(t).open()
	p.Close(Abuse, strings.Repeat("é", 100))
	_, err := p.client.Read(patiently(t))
	var closed websocket.CloseError
	if !errors.As(err, &closed) || closed.Reason != strings.Repeat("é", 61) {
		t.Errorf("got %v", err)
	}
}
