package patterns

import (
	"cmp"
	"fmt"
	"regexp/syntax"
	"slices"
	"strconv"
	"unicode"
	"unicode/utf8"
)

// maxStates bounds the search of [Escape], which can grow exponentially with the patterns.
const maxStates = 5000

// Escape looks for a shortest string of least to most characters that matches one pattern and not
// another. As in OpenAPI, a pattern may match anywhere. Known is false if the search gave up.
func Escape(matched, unmatched string, least, most int) (text string, found, known bool) {
	a, b := compile(matched), compile(unmatched)
	if a == nil || b == nil {
		return "", false, false
	}
	// Both automata run side by side over all strings, the shortest first.
	type state struct {
		a, b threads
		last rune
		text string
	}
	letters, seen := alphabet(a, b), map[string]bool{}
	for queue := []state{{last: -1}}; len(queue) > 0; queue = queue[1:] {
		s := queue[0]
		length := utf8.RuneCountInString(s.text)
		if length > most {
			break
		} else if length >= least && s.a.step(a, s.last, -1).matched && !s.b.step(b, s.last, -1).matched {
			return s.text, true, true
		}
		for _, r := range letters {
			next := state{s.a.step(a, s.last, r), s.b.step(b, s.last, r), r, s.text + string(r)}
			if key := fmt.Sprint(next.a, next.b, syntax.IsWordChar(r), r == '\n', min(length+1, least)); !next.b.matched && !seen[key] {
				seen[key], queue = true, append(queue, next)
			}
		}
		if len(seen) > maxStates || len(seen)*len(letters)*(len(a.Inst)+len(b.Inst)) > 20_000_000 {
			return "", false, false
		}
	}
	return "", false, true
}

func compile(pattern string) *syntax.Prog {
	parsed, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		return nil
	}
	program, _ := syntax.Compile(parsed.Simplify()) // what parses compiles
	return program
}

// threads are the instructions of a program that wait for the next character.
type threads struct {
	at      []uint32
	matched bool
}

// step returns the threads after a character, or after the end if that is -1.
func (t threads) step(program *syntax.Prog, last, r rune) (next threads) {
	if t.matched {
		return t
	}
	seen := make([]bool, len(program.Inst))
	for stack := append(slices.Clone(t.at), uint32(program.Start)); len(stack) > 0; {
		pc := stack[len(stack)-1]
		if stack = stack[:len(stack)-1]; seen[pc] {
			continue
		}
		seen[pc] = true
		switch inst := &program.Inst[pc]; inst.Op {
		case syntax.InstMatch:
			return threads{matched: true}
		case syntax.InstAlt, syntax.InstAltMatch:
			stack = append(stack, inst.Out, inst.Arg)
		case syntax.InstCapture, syntax.InstNop:
			stack = append(stack, inst.Out)
		case syntax.InstEmptyWidth:
			if syntax.EmptyOp(inst.Arg)&^syntax.EmptyOpContext(last, r) == 0 {
				stack = append(stack, inst.Out)
			}
		case syntax.InstRune, syntax.InstRune1, syntax.InstRuneAny, syntax.InstRuneAnyNotNL:
			if r >= 0 && inst.MatchRune(r) {
				next.at = append(next.at, inst.Out)
			}
		}
	}
	slices.Sort(next.at)
	next.at = slices.Compact(next.at)
	return next
}

// alphabet returns one character for each set of them that no instruction tells apart, readable ones first.
func alphabet(programs ...*syntax.Prog) (letters []rune) {
	candidates := []rune("a0A_-. !\n")
	var tests []*syntax.Inst
	for _, program := range programs {
		for i := range program.Inst {
			if inst := &program.Inst[i]; len(inst.Rune) > 0 {
				tests = append(tests, inst)
				for _, r := range inst.Rune[:min(len(inst.Rune), 2000)] {
					candidates = append(candidates, r, r+1, unicode.SimpleFold(r))
				}
			}
		}
	}
	slices.SortStableFunc(candidates, func(a, b rune) int { return cmp.Compare(unreadable(a), unreadable(b)) })
	tried, seen := map[rune]bool{}, map[string]bool{}
	for _, r := range candidates {
		if tried[r] || !utf8.ValidRune(r) {
			continue
		}
		tried[r] = true
		key := fmt.Append(nil, syntax.IsWordChar(r), r == '\n')
		for _, inst := range tests {
			key = strconv.AppendBool(key, inst.MatchRune(r))
		}
		if !seen[string(key)] {
			seen[string(key)], letters = true, append(letters, r)
		}
	}
	return letters
}

func unreadable(r rune) int {
	if r < ' ' || r > '~' {
		return 1
	}
	return 0
}
