package promisetest

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
)

// facts is all that holds of an answer, spelt as in a list.
type facts map[string]bool

// factsOf gives none for a text that is not JSON.
func factsOf(text string) facts {
	found := facts{}
	var value any
	if json.Unmarshal([]byte(text), &value) == nil {
		found.add("", value)
	}
	return found
}

func (f facts) add(path string, value any) {
	name, kind := strings.TrimPrefix(path, "."), "null"
	switch value := value.(type) {
	case map[string]any:
		kind = "object"
		for key, member := range value {
			f.add(path+"."+key, member)
		}
	case []any:
		kind = "list"
		for i, item := range value {
			f.add(path+"."+strconv.Itoa(i), item)
		}
	case float64:
		kind, f[name+"="+strconv.FormatFloat(value, 'f', -1, 64)] = "number", true
	case string, bool:
		kind, f[fmt.Sprint(name, "=", value)] = fmt.Sprintf("%T", value), true
	}
	f[name], f[name+":"+kind] = true, true
}

// broken gives the wanted facts that do not hold.
func (f facts) broken(want []string) (broken []string) {
	for _, word := range want {
		if fact, denied := strings.CutPrefix(word, "!"); f[fact] == denied {
			broken = append(broken, word)
		}
	}
	return broken
}
