package rules

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	textunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/width"
)

// ParseRecord reads a record as people save and type it: UTF-8, or UTF-16 with
// a byte-order mark, any line ending, any letter case, and commas or any white
// space between moves. It checks the form only; Replay checks the moves.
func ParseRecord(data []byte) (*Record, error) {
	data, _, err := transform.Bytes(textunicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, fmt.Errorf("the record is not readable text: %w", err)
	}
	p := recordParser{record: Record{Undo: true}, given: map[string]int{}}
	for line := range strings.Lines(lineEndings.Replace(string(data))) {
		p.line++
		if err := p.read(line); err != nil {
			return nil, atLine(p.line, err)
		}
	}
	switch {
	case p.version == 0:
		return nil, errors.New(`the record is empty: it begins with "canfield 1"`)
	case p.given["variant"] == 0:
		return nil, errors.New(`the record has no "variant:" line`)
	case p.given["seed"] == 0:
		return nil, errors.New(`the record has no "seed:" line`)
	case len(p.record.Players) == 0:
		return nil, errors.New(`the record has no "player:" line`)
	case p.version == 2 && p.record.Goal == 0:
		return nil, errors.New(`the record is version 2, and has no "goal:" line`)
	case p.record.Goal > p.record.Variant.Cards():
		return nil, atLine(p.given["goal"], fmt.Errorf("the goal is %d cards, and %s has %d", p.record.Goal, p.record.Variant.Title(), p.record.Variant.Cards()))
	}
	if p.record.Goal != 0 { // headers that a record with a goal would read as its own
		p.record.Headers = slices.DeleteFunc(p.record.Headers, func(h Header) bool { return h.Key == "goal" || h.Key == "head start" })
	}
	return &p.record, nil
}

var (
	lineEndings = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u2028", "\n", "\u2029", "\n")
	keyAndValue = regexp.MustCompile(`^(\pL[\pL\pN _-]*?) ?[:：] ?(.*)$`)
	spacedAt    = regexp.MustCompile(` ?@ ?`)
)

type recordParser struct {
	record  Record
	line    int
	version int            // 0 until the first line has been read
	inMoves bool           // a line without a key goes on with the moves
	given   map[string]int // the line of each key that may stand only once
}

func (p *recordParser) read(line string) (err error) {
	if !utf8.ValidString(line) || strings.ContainsRune(line, 0) {
		return errors.New("this is not UTF-8 text: save the record as UTF-8")
	}
	line = foldSpace(strings.TrimLeftFunc(line, invisible))
	switch {
	case line == "" || line[0] == '#':
		return nil
	case p.version == 0:
		p.version, err = readFirstLine(line)
		return err
	}
	if match := keyAndValue.FindStringSubmatch(line); match != nil {
		return p.readKey(strings.ToLower(match[1]), match[2])
	}
	if _, err := readFirstLine(line); err == nil {
		return errors.New("a second record begins here: keep each in a file of its own")
	}
	if !p.inMoves {
		return fmt.Errorf(`expected "key: value", such as "moves: d wf", and found %s`, quote(line))
	}
	return p.readMoves(line)
}

func readFirstLine(line string) (version int, err error) {
	word, number, _ := strings.Cut(strings.ToLower(line), " ")
	if version, err = strconv.Atoi(number); word != "canfield" || err != nil {
		return 0, fmt.Errorf(`a record begins with "canfield 1", not %s`, quote(line))
	}
	if number != "1" && number != "2" {
		return 0, fmt.Errorf("the record is version %s, and this program reads versions 1 and 2", number)
	}
	return version, nil
}

func (p *recordParser) readKey(key, value string) error {
	p.inMoves = key == "moves"
	if p.isAboutGoal(key, value) {
		return p.readGoal(key, value)
	}
	switch key {
	case "variant", "seed", "undo":
		if first := p.given[key]; first != 0 {
			return fmt.Errorf("%q is given again, after line %d", key+":", first)
		}
		p.given[key] = p.line
		return p.readSetting(key, value)
	case "player":
		if value == "" {
			return errors.New(`"player:" needs a name`)
		}
		p.record.Players = append(p.record.Players, RecordedPlayer{Name: value})
	case "moves":
		if len(p.record.Players) == 0 {
			return errors.New(`"moves:" needs a "player:" line before it`)
		}
		return p.readMoves(value)
	case "move":
		// Ignored like other keys, this slip would pass a record unchecked.
		return errors.New(`the key is "moves:", not "move:"`)
	default:
		p.record.Headers = append(p.record.Headers, Header{key, value})
	}
	return nil
}

// isAboutGoal leaves a version 1 record its headers, such as "goal: beat Bo".
func (p *recordParser) isAboutGoal(key, value string) bool {
	if p.version == 2 {
		return key == "goal" || key == "head start"
	}
	cards, _ := strconv.Atoi(value)
	return key == "goal" && p.given[key] == 0 && p.given["variant"] != 0 && cards >= 1 && cards <= p.record.Variant.Cards()
}

func (p *recordParser) readGoal(key, value string) error {
	cards, err := strconv.Atoi(width.Fold.String(value))
	switch players := p.record.Players; {
	case err != nil || cards < 0 || (cards == 0 && key == "goal") || cards > Double.Cards():
		return fmt.Errorf("%q needs a number of cards, not %s", key+":", quote(value))
	case key == "goal" && p.given[key] != 0:
		return fmt.Errorf(`"goal:" is given again, after line %d`, p.given[key])
	case key == "goal":
		p.record.Goal, p.given[key] = cards, p.line
	case len(players) == 0:
		return errors.New(`"head start:" needs a "player:" line before it`)
	default:
		players[len(players)-1].HeadStart = cards
	}
	return nil
}

func (p *recordParser) readSetting(key, value string) (err error) {
	switch key {
	case "variant":
		p.record.Variant, err = ParseVariant(value)
	case "seed":
		p.record.Seed, err = NormalizeSeed(value)
	case "undo":
		p.record.Undo = !strings.EqualFold(value, "no")
	}
	return err
}

func (p *recordParser) readMoves(text string) error {
	player := &p.record.Players[len(p.record.Players)-1]
	text = spacedAt.ReplaceAllString(width.Fold.String(text), "@")
	for word := range strings.FieldsFuncSeq(text, separatesMoves) {
		move, err := parseRecordedMove(word)
		if err != nil {
			return fmt.Errorf("move %d of %s: %w", len(player.Moves)+1, player.Name, err)
		}
		move.line = p.line
		player.Moves = append(player.Moves, move)
	}
	return nil
}

func parseRecordedMove(word string) (m RecordedMove, err error) {
	text, milli, timed := strings.Cut(word, "@")
	if m.Move, err = ParseMove(text); err != nil || !timed {
		return m, err
	}
	m.Timed = true
	if m.Milli, err = strconv.ParseInt(milli, 10, 64); err != nil || m.Milli < 0 {
		return m, fmt.Errorf("the time in %s must be whole milliseconds, as in d@1650", quote(word))
	}
	return m, nil
}

func separatesMoves(r rune) bool { return invisible(r) || r == ',' || r == ';' || r == '、' }

// invisible covers white space and the zero-width marks that pasting leaves.
func invisible(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) }
