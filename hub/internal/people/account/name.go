package account

import (
	"crypto/sha256"
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/canfield-race/canfield/hub/internal/plumbing/plaintext"
	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
)

// MaxNameLength counts characters as a reader does.
const MaxNameLength = 32

// label matches how records and shared texts mark a bot or a ghost.
var label = regexp.MustCompile(`[\p{Ps}<]\W*(b[oо0ο]t|gh[oо0ο]st)\W*[\p{Pe}>]`)

// CleanName checks a typed name, in any script, and tidies its spacing.
func CleanName(typed string) (string, error) {
	name, err := plaintext.Clean("refusal.name", typed, MaxNameLength)
	if err != nil {
		return "", err
	}
	bare := strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cf, unicode.Mn, unicode.Z) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(name))
	if label.MatchString(bare) {
		return "", refusal.New(refusal.BadRequest, "refusal.name.label")
	}
	if strings.TrimRightFunc(plaintext.Skeleton(strings.TrimRightFunc(name, unicode.IsNumber)), unicode.IsPunct) == plaintext.Skeleton(DeletedName) {
		return "", refusal.New(refusal.BadRequest, "refusal.name.deleted", "name", refusal.Quote(DeletedName))
	}
	return name, nil
}

var (
	moods = strings.Fields(`Amber Bold Brave Breezy Bright Brisk Calm Cheery Clever Cosy Daring Deft Eager Fancy Gentle
		Glad Golden Happy Jolly Keen Kind Lively Lucky Mellow Merry Nimble Plucky Proud Quick Quiet Rosy Sharp Silver
		Snappy Spry Steady Sunny Swift Tidy Witty`)
	animals = strings.Fields(`Badger Beaver Bison Crane Dolphin Falcon Ferret Finch Fox Gecko Hare Heron Ibis Jaguar Kiwi
		Koala Lark Lemur Llama Lynx Magpie Marten Moose Newt Ocelot Orca Otter Owl Panda Puffin Quail Raven Robin Seal
		Stoat Swan Tapir Tiger Walrus Wren`)
)

// friendlyName makes up a name, such as "Plucky Otter": the same for the same text.
func friendlyName(from string) string {
	sum := sha256.Sum256([]byte("name/" + from))
	return moods[int(sum[0])%len(moods)] + " " + animals[int(sum[1])%len(animals)]
}
