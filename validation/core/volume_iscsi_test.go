package core

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
)

func TestISCSINameAgreesWithItsGrammar(t *testing.T) {
	qualified := regexp.MustCompile(`iqn\.[0-9]{4}-[0-9]{2}\.[0-9A-Za-z.-]+:[^\s,;*&$|]+$`)
	numbered := regexp.MustCompile(`^(eui.[0-9A-Za-z]{16}|naa.[0-9A-Za-z]{32})$`)
	parts := []string{"iqn.2001-04.", "iqn.2001-04.a", "iqn", "eui", "naa", "0123456789abcdef", ".", ":", ":b", "a", "-", "_", " ", ",", "é", "\n"}

	random, accepted := rand.New(rand.NewPCG(1, 2)), 0
	for range 50000 {
		s := parts[random.IntN(5)]
		for range random.IntN(6) {
			s += parts[random.IntN(len(parts))]
		}
		want := numbered.MatchString(s) || strings.HasPrefix(s, "iqn") && qualified.MatchString(s)
		if isISCSIName(s) != want {
			t.Fatalf("isISCSIName(%q) = %t", s, !want)
		}
		if want {
			accepted++
		}
	}
	if accepted < 1000 {
		t.Errorf("only %d of the names were valid", accepted)
	}
}
