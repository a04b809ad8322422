// Package patterns works out strings from regular expressions: some that match one, and one that tells two apart.
package patterns

import (
	"math/rand/v2"
	"regexp"
	"regexp/syntax"
	"slices"
	"unicode"
)

// Samples returns up to n different strings that match a pattern, and are about minLength long or longer.
// They depend on the arguments alone.
func Samples(pattern string, n, minLength int) (samples []string) {
	parsed, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		return nil
	}
	matches, s := regexp.MustCompile(pattern), sampler{Rand: rand.New(rand.NewPCG(1, 1))}
	for try := 0; try < 10*n+50 && len(samples) < n; try++ {
		s.text, s.repeats = nil, 2+try%3+min(minLength, longest)*(try%4)/2
		s.write(parsed)
		// An anchor or a word boundary may stand where the choices have put a letter.
		if text := string(s.text); len(s.text) >= minLength && matches.MatchString(text) && !slices.Contains(samples, text) {
			samples = append(samples, text)
		}
	}
	return samples
}

// longest is the length at which a sample stops growing, however deeply its repeats are nested.
const longest = 4096

type sampler struct {
	*rand.Rand
	text    []rune
	repeats int // the most by which an open repeat goes over its minimum
}

func (s *sampler) write(re *syntax.Regexp) {
	switch re.Op {
	case syntax.OpLiteral:
		s.text = append(s.text, re.Rune...)
	case syntax.OpCharClass:
		s.text = append(s.text, s.among(re.Rune))
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		s.text = append(s.text, s.among([]rune{'a', 'z'}))
	case syntax.OpAlternate:
		s.write(re.Sub[s.IntN(len(re.Sub))])
	case syntax.OpCapture, syntax.OpConcat:
		for _, part := range re.Sub {
			s.write(part)
		}
	case syntax.OpQuest:
		s.repeat(re, 0, 1)
	case syntax.OpStar:
		s.repeat(re, 0, -1)
	case syntax.OpPlus:
		s.repeat(re, 1, -1)
	case syntax.OpRepeat:
		s.repeat(re, re.Min, re.Max)
	}
}

func (s *sampler) repeat(re *syntax.Regexp, least, most int) {
	n := least + s.IntN(s.repeats+1)
	if most >= 0 && n > most {
		n = least + s.IntN(most-least+1)
	}
	for i := 0; i < n && len(s.text) < longest && (i < least || i < 1000); i++ {
		before := len(s.text)
		if s.write(re.Sub[0]); len(s.text) == before && i >= least {
			return
		}
	}
}

// among picks from some ranges, mostly a letter or a digit, and a character that can be read if there is any.
func (s *sampler) among(ranges []rune) rune {
	var plain, printable []rune
	for i := 0; i < len(ranges); i += 2 {
		for r := max(ranges[i], ' '); r <= min(ranges[i+1], '~'); r++ {
			if printable = append(printable, r); unicode.IsLetter(r) || unicode.IsDigit(r) {
				plain = append(plain, r)
			}
		}
	}
	switch {
	case len(plain) > 0 && s.IntN(10) > 0:
		return plain[s.IntN(len(plain))]
	case len(printable) > 0:
		return printable[s.IntN(len(printable))]
	case len(ranges) > 0:
		return ranges[0]
	}
	return 'a' // nothing matches an empty class
}
