// Package words is the catalogue of every text that a person sees or hears. Each language is a folder
// of go-i18n files, whose messages are whole sentences with named values.
package words

import (
	"context"
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
	"github.com/nicksnyder/go-i18n/v2/i18n"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// Files has a folder for each language.
//
//go:embed */*.toml
var Files embed.FS

// Builtin is the catalogue of Files.
var Builtin = func() *Catalogue {
	c, err := Load(Files)
	if err != nil {
		panic(err) // the files are part of this program
	}
	return c
}()

// forScripts are the beginnings of the ids that scripts are given.
var forScripts = []string{"script.", "card.", "closed.", "ordinal."}

// Catalogue has the languages. English stands in for what another lacks.
type Catalogue struct {
	languages []*Language // English first
	matcher   language.Matcher
}

// Language is one language's texts. It is safe for concurrent use.
type Language struct {
	Tag language.Tag
	// Scripts is the scripts' part as JSON: by id, a text for each plural form.
	Scripts json.RawMessage

	localizer *i18n.Localizer
	printer   *message.Printer
	messages  map[string]*i18n.Message
}

// Load reads a catalogue from files that are laid out as Files is.
func Load(files fs.FS) (*Catalogue, error) {
	paths, err := fs.Glob(files, "*/*.toml")
	if err != nil {
		return nil, err
	}
	bundle, byTag := i18n.NewBundle(language.English), map[language.Tag][]*i18n.Message{}
	for _, path := range paths {
		text, err := fs.ReadFile(files, path)
		if err != nil {
			return nil, err
		}
		folder, _, _ := strings.Cut(path, "/")
		tag := language.Make(folder)
		messages, err := i18n.ParseMessageBytes(text, toml.Unmarshal)
		if err == nil {
			err = bundle.AddMessages(tag, messages...)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		byTag[tag] = append(byTag[tag], messages...)
	}
	c := &Catalogue{matcher: language.NewMatcher(bundle.LanguageTags())}
	for _, tag := range bundle.LanguageTags() {
		c.languages = append(c.languages, newLanguage(bundle, tag, slices.Concat(byTag[language.English], byTag[tag])))
	}
	return c, nil
}

func newLanguage(bundle *i18n.Bundle, tag language.Tag, messages []*i18n.Message) *Language {
	l := &Language{Tag: tag, localizer: i18n.NewLocalizer(bundle, tag.String()), printer: message.NewPrinter(tag), messages: map[string]*i18n.Message{}}
	scripts := map[string]map[string]string{}
	for _, m := range messages {
		l.messages[m.ID] = m
		if slices.ContainsFunc(forScripts, func(prefix string) bool { return strings.HasPrefix(m.ID, prefix) }) {
			scripts[m.ID] = map[string]string{"zero": m.Zero, "one": m.One, "two": m.Two, "few": m.Few, "many": m.Many, "other": m.Other}
			maps.DeleteFunc(scripts[m.ID], func(_, text string) bool { return text == "" })
		}
	}
	l.Scripts, _ = json.Marshal(scripts) // of plain strings
	return l
}

// Choose gives the language that suits an Accept-Language header best.
func (c *Catalogue) Choose(accepted string) *Language {
	_, i := language.MatchStrings(c.matcher, accepted)
	return c.languages[i]
}

type languageKey struct{}

// With has the texts under a context be in a language.
func With(ctx context.Context, l *Language) context.Context {
	return context.WithValue(ctx, languageKey{}, l)
}

// Of is a context's language, which is English unless it was given one.
func Of(ctx context.Context) *Language {
	if l, ok := ctx.Value(languageKey{}).(*Language); ok {
		return l
	}
	return Builtin.languages[0]
}
