package rules

import "testing"

func TestVariantIsReadByEveryNameThatItHasHad(t *testing.T) {
	for v, names := range map[Variant][]string{
		Double:       {"Double Canfield", "double"},
		Canfield:     {"Canfield, draw 3", "canfield", "Canfield (hard)", " canfield,  DRAW 3"},
		CanfieldEasy: {"Canfield, draw 1", "canfield-easy", "canfield (EASY)"},
	} {
		if v.Title() != names[0] {
			t.Errorf("%s is shown as %q, want %q", v, v.Title(), names[0])
		}
		for _, name := range names {
			if got, err := ParseVariant(name); got != v {
				t.Errorf("%q is read as %q, %v", name, got, err)
			}
		}
	}
	if got, err := ParseVariant(" "); err == nil {
		t.Errorf("a blank is read as %q", got)
	}
}
