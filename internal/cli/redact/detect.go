package redact

import (
	"encoding/base64"
	"iter"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/kubevet/kubevet/internal/suggest"
)

// resembles reports whether text is one of the names, or a misspelling of one.
func resembles(text string, names ...string) bool { return suggest.Nearest(text, names) != "" }

func isSecretKind(kind string) bool {
	first, _, _ := strings.Cut(kind, " ") // the next line may have been joined to it
	return resembles(first, "Secret", "SecretList")
}

func isDataKey(key string) bool { return resembles(key, "data", "stringData") }

// hasHeader reports whether v says what kind of object it is.
func (v Value) hasHeader() bool {
	return v.get("kind").Text != "" && (v.get("apiVersion").Text != "" || !v.get("metadata").isEmpty())
}

// isSecret reports whether a mapping is a Secret, however its kind is spelled. A
// mere reference, such as {kind: Secret, name: db}, is none.
func (v Value) isSecret() bool {
	if v.Key == "properties" { // a schema, whose keys only describe fields
		return false
	}
	kind, apiVersion := v.get("kind").Text, v.get("apiVersion").Text
	var secretKind, hasData bool
	for _, child := range v.Children {
		if strings.EqualFold(child.Key, "stringData") || child.Key == "secretGenerator" {
			return true
		}
		if kind != "" || apiVersion != "" {
			secretKind = secretKind || child.Text != "" && resembles(child.Key, "kind") && isSecretKind(child.Text)
			hasData = hasData || isDataKey(child.Key)
		}
	}
	if secretKind {
		return hasData || !v.get("metadata").isEmpty()
	}
	// Only these other built-in kinds have data, so here the kind is lost or wrong.
	builtin := (!strings.Contains(apiVersion, ".") || strings.HasPrefix(apiVersion, "core.k8s.io/")) && (apiVersion != "" || v.hasHeader())
	return hasData && builtin && !resembles(kind, "ConfigMap", "ControllerRevision")
}

// holdsSecret reports whether v is a Secret or has one at any depth, also as the
// text of a manifest in a string.
func (v Value) holdsSecret() bool {
	if len(v.Children) == 0 {
		return InText(v.Text) || InText(decoded(v.Text))
	}
	return v.isSecret() || slices.ContainsFunc(v.Children, Value.holdsSecret)
}

// InText reports whether YAML or JSON, which need not be well formed, has a Secret in it.
func InText(text string) bool {
	if len(text) < len("stringData:x") || !strings.Contains(text, ":") {
		return false
	}
	text = strings.ToLower(text)
	if hasKey(text, "stringdata") || hasKey(text, "secretgenerator") {
		return true
	}
	if hasSecretKind(text) {
		return hasKey(text, "data") || strings.Contains(text, "metadata:")
	}
	return hasUnexplainedData(text) && slices.Contains(slices.Collect(valuesOf(text, "apiversion")), "v1")
}

// isOrdinaryText reports whether a document that cannot be parsed is plainly an
// object of another kind, with no Secret in it. A kubeconfig, which has no metadata, is not.
func isOrdinaryText(text string) bool {
	text = strings.ToLower(text)
	// Among several objects, there is no telling whose a "data" is.
	sharedData := hasKey(text, "data") && (len(slices.Collect(valuesOf(text, "apiversion"))) > 1 || secretAsValue.MatchString(text))
	return hasKey(text, "apiversion") && hasKey(text, "kind") && hasKey(text, "metadata") &&
		!hasSecretKind(text) && !hasUnexplainedData(text) && !sharedData && !secretWords.MatchString(text)
}

var (
	secretAsValue = regexp.MustCompile(`:\s+(&\S+\s+)?["']?secret\b`)
	secretWords   = regexp.MustCompile(`stringdata|secretgenerator|kind\W+secret`)
)

func hasSecretKind(text string) bool {
	return slices.ContainsFunc(slices.Collect(valuesOf(text, "kind")), isSecretKind)
}

// hasUnexplainedData reports whether text has more keys "data" than ConfigMaps, as it does if a Secret's kind is lost.
func hasUnexplainedData(text string) bool {
	unexplained := len(slices.Collect(valuesOf(text, "data")))
	for kind := range valuesOf(text, "kind") {
		if kind == "configmap" {
			unexplained--
		}
	}
	return unexplained > 0
}

func hasKey(text, key string) bool {
	for range valuesOf(text, key) {
		return true
	}
	return false
}

// valuesOf yields the first word after each "key:" in YAML or JSON, however it is quoted.
func valuesOf(text, key string) iter.Seq[string] {
	const padding = " \t\"'\\"
	return func(yield func(string) bool) {
		for rest := text; ; {
			before, after, found := strings.Cut(rest, key)
			if rest = after; !found {
				return
			}
			value, isKey := strings.CutPrefix(strings.TrimLeft(after, padding), ":")
			if !isKey || endsInWord(before) {
				continue
			}
			value = strings.TrimLeft(value, padding)
			if end := strings.IndexFunc(value, isSeparator); end >= 0 {
				value = value[:end]
			}
			if !yield(value) {
				return
			}
		}
	}
}

// endsInWord tells "metadata" from "data", but not from the "\ndata" of a quoted manifest.
func endsInWord(text string) bool {
	return text != "" && !isSeparator(rune(text[len(text)-1])) && !strings.HasSuffix(text, `\n`)
}

// decoded returns as much of text as can be read as base64, if that gives text and not binary data.
func decoded(text string) string {
	if len(text) < 2 {
		return ""
	}
	data, _ := base64.RawStdEncoding.DecodeString(strings.TrimRight(text, "=\n")) // on an error, data is the part before it
	if plain := string(data); !strings.ContainsFunc(strings.TrimSpace(plain), isBinary) {
		return plain
	}
	return ""
}

func isBinary(r rune) bool {
	return r == unicode.ReplacementChar || unicode.IsControl(r) && !unicode.IsSpace(r)
}
