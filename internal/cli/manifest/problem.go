package manifest

import "fmt"

// Limits on one document. A stream may hold any number of documents.
const (
	// MaxDocumentSize bounds a document's bytes, as written and with its
	// aliases expanded.
	MaxDocumentSize = 32 << 20
	// MaxValues bounds a document's keys, scalars, lists and mappings.
	MaxValues = 2_000_000
	// MaxAliasValues bounds the values that a document's aliases stand for.
	MaxAliasValues = 400_000
	// MaxDepth bounds the nesting of lists and mappings.
	MaxDepth = 1000
)

// The rule ids of a [Problem].
const (
	RuleSyntax       = "file.syntax"
	RuleTemplate     = "file.template"
	RuleLimit        = "file.limit"
	RuleEncoding     = "file.encoding"
	RuleDuplicateKey = "file.duplicateKey"
	RuleIgnoredText  = "file.ignoredText"
)

// Position is a place in a file. Both numbers start at 1, and Column counts
// characters.
type Position struct {
	Line, Column int32
}

// Problem is something wrong with the text of a file.
type Problem struct {
	Position
	Rule    string
	Message string
}

func (p *Problem) Error() string {
	return fmt.Sprintf("%d:%d: %s", p.Line, p.Column, p.Message)
}

func problemf(at Position, rule, format string, args ...any) *Problem {
	return &Problem{at, rule, fmt.Sprintf(format, args...)}
}

func tooLarge(at Position) *Problem {
	return problemf(at, RuleLimit, "the document is over the size limit of %d MiB; split it into several", MaxDocumentSize>>20)
}

func tooManyValues(at Position) *Problem {
	return problemf(at, RuleLimit, "the document is over the limit of %d keys and values; split it into several", MaxValues)
}

func tooDeep(at Position) *Problem {
	return problemf(at, RuleLimit, "the document is nested deeper than the limit of %d levels", MaxDepth)
}
