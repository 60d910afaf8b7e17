package socket

import (
	"strconv"
	"testing"
)

func TestCrowdKeepsOrderAndEndsOnTheNewest(t *testing.T) {
	const last = 1000
	s, crowd := plainSite(t), new(Crowd)
	pairs := []pair{s.open(), s.open(), s.open()}
	for _, p := range pairs {
		p.SetCrowd(crowd)
		p.Send([]byte("first"))
	}
	for n := 1; n <= last; n++ {
		for _, p := range pairs {
			p.SendNewest(1, []byte(strconv.Itoa(n)))
		}
	}
	for _, p := range pairs {
		p.expect("first")
		for seen := 0; seen < last; {
			text, err := p.client.Read(patiently(t))
			n, _ := strconv.Atoi(string(text))
			if err != nil || n <= seen {
				t.Fatalf("got %q, %v after %d", text, err, seen)
			}
			seen = n
		}
	}
}

// stalledCrowd takes itself for busy, and so never writes.
func stalledCrowd() *Crowd { return &Crowd{working: true} }

func TestOwnAnswersDoNotWaitForTheCrowd(t *testing.T) {
	p := plainSite(t).open()
	p.SetCrowd(stalledCrowd())
	p.SendNewest(1, []byte("skipped"))
	p.SendNewest(1, []byte("newest"))
	p.write("echo")
	p.expect("newest", "echo")
}

func TestBurstToACrowdDoesNotOverflow(t *testing.T) {
	p := plainSite(t).open()
	p.SetCrowd(stalledCrowd())
	var texts []string
	for i := range 2 * outboxSize {
		texts = append(texts, strconv.Itoa(i))
		p.Send([]byte(texts[i]))
	}
	p.expect(texts...)
}
