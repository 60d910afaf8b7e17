package views

import (
	"fmt"
	"net"
	"net/url"
	"strings"
)

// isolate keeps a name in a right-to-left script from reordering the sentence around it.
func isolate(name string) string { return "\u2068" + name + "\u2069" }

// duration is a time as a clock shows it: 4:07, or 1:04:07.
func duration(milli int64) string {
	seconds := max(milli, 0) / 1000
	if seconds >= 3600 {
		return fmt.Sprintf("%d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60)
	}
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}

// timeTaken is a result's time. A second that has begun counts, as it does in the score.
func timeTaken(milli int64) string { return duration(milli + 999) }

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

func ordinal(n int) string {
	suffix := map[int]string{1: "st", 2: "nd", 3: "rd"}[n%10]
	if suffix == "" || n/10%10 == 1 {
		suffix = "th"
	}
	return fmt.Sprint(n, suffix)
}

func capitalise(ascii string) string { return strings.ToUpper(ascii[:1]) + ascii[1:] }

// onlyThisMachine reports whether a link with this origin is of no use to a friend.
func onlyThisMachine(origin string) bool {
	u, err := url.Parse(origin)
	return err == nil && (u.Hostname() == "localhost" || net.ParseIP(u.Hostname()).IsLoopback() || net.ParseIP(u.Hostname()).IsUnspecified())
}

func portOf(origin string) string {
	if u, err := url.Parse(origin); err == nil && u.Port() != "" {
		return u.Port()
	}
	return "80"
}

func placeOf(place, all int) string { return fmt.Sprintf("%s of %d", ordinal(place), all) }

func hostOf(origin string) string {
	_, host, _ := strings.Cut(origin, "://")
	return host
}

// spaced is a code in two halves, to be read out.
func spaced(code string) string { return code[:len(code)/2] + " " + code[len(code)/2:] }
