package patterns

import (
	"regexp"
	"slices"
	"testing"
)

var examples = []string{
	`^[a-z]+$`, `^[a-z0-9]+$`, `^[a-z]{2,4}$`, `a`, `^(a|b)*abb$`, `(?i)^http`, `^https?://`, `\bcat\b`, `^$`, ``, `^[^/]+(/[^/]+)?$`,
	`^([0-9]{1,5}(h|m|s|ms)){1,4}$`, `^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$`, `^.+$`, `^\p{Greek}+$`,
}

func TestSamplesMatch(t *testing.T) {
	for _, pattern := range examples {
		samples := Samples(pattern, 5, 0)
		if len(samples) == 0 || slices.ContainsFunc(samples, func(s string) bool { return !regexp.MustCompile(pattern).MatchString(s) }) {
			t.Errorf("%s: %q", pattern, samples)
		}
	}
	if long := Samples(`^[a-f]+$`, 1, 40); len(long) != 1 || len(long[0]) < 40 {
		t.Errorf("at least 40 letters: %q", long)
	}
	if got := Samples(`((((a*)*)*)*)*b\Bc^`, 3, 3000); got != nil {
		t.Errorf("a pattern that nothing matches: %q", got)
	}
}

// Package regexp is the judge: of the string that is found, and of the samples if there is said to be none.
func TestEscapeAgreesWithRegexp(t *testing.T) {
	for _, a := range examples {
		for _, b := range examples {
			escapes := func(s string) bool {
				return regexp.MustCompile(a).MatchString(s) && !regexp.MustCompile(b).MatchString(s)
			}
			text, found, known := Escape(a, b, 0, 999)
			if !known || found && !escapes(text) || !found && slices.ContainsFunc(Samples(a, 30, 0), escapes) {
				t.Errorf("%s against %s: %q, found %t, known %t", a, b, text, found, known)
			}
		}
	}
	if text, _, _ := Escape(`^[a-z0-9]+$`, `^[a-z]+$`, 0, 999); text != "0" {
		t.Errorf("the shortest is 0, and got %q", text)
	}
	if _, _, known := Escape(`^[ab]*a[ab]{30}$`, `^[ab]*a[ab]{30}c?$`, 0, 999); known {
		t.Error("a search of a billion states has to give up")
	}
}
