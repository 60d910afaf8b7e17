package model

import (
	"cmp"
	"fmt"
	"net/url"
	"reflect"
	"strconv"
	"strings"
)

// A form has a field for each of the Options, named as in JSON. A flag is "yes" or "no".

// YesNo is a flag as a form holds it.
func YesNo(yes bool) string { return map[bool]string{true: "yes", false: "no"}[yes] }

func (o Options) fields(yield func(name string, value any) bool) {
	for field, value := range reflect.ValueOf(o).Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if !yield(name, value.Interface()) {
			return
		}
	}
}

// Form is the options as a form holds them.
func (o Options) Form() url.Values {
	o.Difficulty = cmp.Or(o.Difficulty, "any")
	form := url.Values{}
	for name, value := range o.fields {
		if flag, ok := value.(bool); ok {
			value = YesNo(flag)
		}
		form.Set(name, fmt.Sprint(value))
	}
	return form
}

// FromForm gives the options that a form does not leave blank, by name. What is not of its option's type stays text.
func FromForm(form url.Values) map[string]any {
	chosen := map[string]any{}
	for name, zero := range (Options{}).fields {
		text := strings.TrimSpace(form.Get(name))
		number, err := strconv.Atoi(text)
		switch {
		case text == "":
		case zero == false && (text == "yes" || text == "no"):
			chosen[name] = text == "yes"
		case zero == 0 && err == nil:
			chosen[name] = number
		default:
			chosen[name] = text
		}
	}
	return chosen
}
