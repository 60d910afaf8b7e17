package main

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
)

// figures has each measured value by name, one a run.
type figures map[string][]float64

func (f figures) add(name string, value float64) { f[name] = append(f[name], value) }

func (f figures) median(name string) float64 {
	sorted := slices.Sorted(slices.Values(f[name]))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

// show gives a figure's median and, if the runs differ, their range.
func (f figures) show(name, unit string) string {
	text := strings.TrimSpace(rounded(f.median(name)) + " " + unit)
	if low, high := rounded(slices.Min(f[name])), rounded(slices.Max(f[name])); low != high {
		text += fmt.Sprintf(" (%s–%s)", low, high)
	}
	return text
}

func rounded(value float64) string {
	decimals := 0
	if value < 100 && value != math.Trunc(value) {
		decimals = 1
	}
	return strconv.FormatFloat(value, 'f', decimals, 64)
}

// target judges a figure, and the one that it is set against. The zero target
// only reports them.
type target struct {
	text string
	met  func(value, other float64) bool
}

func atMost(times float64) target {
	return target{fmt.Sprintf("≤ %g ×", times), func(value, other float64) bool { return value <= times*other }}
}

func atLeast(times float64) target {
	return target{fmt.Sprintf("≥ %g ×", times), func(value, other float64) bool { return value > 0 && value >= times*other }}
}

func under(limit float64) target {
	return target{fmt.Sprintf("< %g", limit), func(value, _ float64) bool { return value < limit }}
}

// row sets a figure against another, or against none.
type row struct {
	work, unit    string
	figure        string
	against, with string // the other figure's label and name
	target        target
}

func (z sizes) rows() []row {
	const peer = "centrifuge"
	races, crowd := fmt.Sprintf("%d rooms", z.rooms), fmt.Sprintf("%d spectators", z.spectators)
	large := fmt.Sprintf("%d rooms of %d", z.racers/z.seats, z.seats)
	page := func(label, name string) row {
		work := fmt.Sprintf("%s, %d entries: CPU a page", label, 10*z.entries)
		return row{work, "µs", "pages " + name + " many", fmt.Sprintf("%d entries", z.entries), "pages " + name + " few", atMost(1.2)}
	}
	return []row{
		{races + ": CPU a move", "µs", "races/canfield cpu", peer, "races/centrifuge cpu", atMost(0.75)},
		{races + ": CPU a move", "µs", "races/canfield cpu", "baseline", "races/baseline cpu", atMost(1.1)},
		{races + ": Redis's part of that", "µs", "races/canfield redis", peer, "races/centrifuge redis", target{}},
		{races + ": p99 of the answer", "ms", "races/canfield p99", peer, "races/centrifuge p99", atMost(1)},
		{races + ": memory a socket", "KiB", "races/canfield memory", peer, "races/centrifuge memory", atMost(0.8)},
		{races + ": memory a socket", "KiB", "races/canfield memory", "lean " + peer, "races/lean-centrifuge memory", atMost(0.8)},
		{races + ": sent to clients a move", "B", "races/canfield bytes", peer, "races/centrifuge bytes", target{}},
		{"file store: CPU a move", "µs", "races/file cpu", "on Redis", "races/canfield cpu", target{}},
		{"file store: p99 of the answer", "ms", "races/file p99", "on Redis", "races/canfield p99", target{}},
		{"file store: memory a socket", "KiB", "races/file memory", "on Redis", "races/canfield memory", target{}},
		{crowd + ": server CPU a move", "ms", "crowd/canfield cpu", peer, "crowd/centrifuge cpu", atMost(1)},
		{crowd + ": racers' p99", "ms", "crowd/canfield p99", "no spectators", "crowd/canfield alone", atMost(2)},
		{crowd + ": racers' p99", "ms", "crowd/canfield p99", peer, "crowd/centrifuge p99", target{}},
		{crowd + ": p99 of the lag", "ms", "crowd/canfield lag", peer, "crowd/centrifuge lag", under(250)},
		{crowd + ": boards delivered", "", "crowd/canfield delivered", peer, "crowd/centrifuge delivered", target{}},
		{large + ": p99 of the answer", "ms", "seats/large p99", "rooms of 2", "seats/pairs p99", atMost(2)},
		{large + ": sent to a racer", "B/s", "seats/large sent", "", "", under(5000)},
		{large + ": CPU a move", "µs", "seats/large cpu", "rooms of 2", "seats/pairs cpu", target{}},
		{fmt.Sprint("most rooms with p99 under ", heldP99), "", "capacity/canfield rooms", peer, "capacity/centrifuge rooms", atLeast(1.25)},
		{races + ": CPU a move", "µs", "races/canfield cpu", fmt.Sprintf("%d rooms", z.fewRooms), "races/few cpu", atMost(1.2)},
		{fmt.Sprintf("move %d: CPU a move", z.late), "µs", "long-game late", fmt.Sprintf("move %d", z.early), "long-game early", atMost(1.2)},
		page("lobby page", "lobby"),
		page("room list", "rooms"),
		page("daily page", "daily"),
		page("daily ranking", "ranking"),
		{"players on two nodes: CPU a move", "µs", "races/two-nodes cpu", "one node", "races/canfield cpu", atMost(1.3)},
		{fmt.Sprintf("%d sockets reconnect", z.rooms*(pair+1)), "s", "reconnect seconds", "", "", under(5)},
		{"rules: check and play a move", "ns", "rules ns", "", "", under(200)},
		{"rules: allocations a move", "", "rules allocations", "", "", under(1)},
	}
}

// printTable writes, as Markdown, the rows whose figures were measured.
func printTable(out io.Writer, rows []row, f figures) {
	fmt.Fprintln(out, "| work | Canfield Race | against | ratio | target | |\n|---|---|---|---|---|---|")
	for _, r := range rows {
		if f[r.figure] == nil || (r.with != "" && f[r.with] == nil) {
			continue
		}
		var against, ratio, verdict string
		value, other := f.median(r.figure), 0.0
		if r.with != "" {
			other = f.median(r.with)
			against, ratio = r.against+": "+f.show(r.with, r.unit), fmt.Sprintf("%.2f", value/other)
		}
		if r.target.met != nil {
			if verdict = "**missed**"; r.target.met(value, other) {
				verdict = "met"
			}
		}
		fmt.Fprintf(out, "| %s | %s | %s | %s | %s | %s |\n", r.work, f.show(r.figure, r.unit), against, ratio, r.target.text, verdict)
	}
}
