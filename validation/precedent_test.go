package validation

import "testing"

func TestPrecedentChoosesTheRule(t *testing.T) {
	// A number is at most 10, unless the old one was negative.
	rules := func(c Cursor, n *int) {
		if *n < 0 {
			c.SetPrecedent("negative")
		}
		if *n > 10 && !c.HasPrecedent("negative") {
			c.Invalid("large", *n, "is too large")
		}
	}
	for old, want := range map[int]int{-1: 0, 5: 1, 11: 1} {
		if errs := CheckUpdate(Request{}, rules, nil, new(12), &old); len(errs) != want {
			t.Errorf("after %d: got %v, want %d errors", old, errs, want)
		}
	}
	if errs := Check(Request{}, rules, new(12)); len(errs) != 1 {
		t.Errorf("on create: got %v", errs)
	}
}
