// Package documents reads the objects of a YAML or JSON file for the library. The
// command line has a reader of its own, which keeps positions.
package documents

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	utiljson "k8s.io/apimachinery/pkg/util/json"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
)

// Parse returns each document that is not empty, with the items of a list in place of the list.
func Parse(data []byte) (values []any, err error) {
	if data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data); err != nil {
		return nil, err
	}
	decoder := utilyaml.NewYAMLOrJSONDecoder(bytes.NewReader(data), 4096)
	for n := 1; ; n++ {
		var text json.RawMessage
		var document any
		err := decoder.Decode(&text)
		if errors.Is(err, io.EOF) {
			return values, nil
		} else if err == nil && len(text) > 0 {
			err = utiljson.Unmarshal(text, &document)
		}
		if err != nil {
			return nil, fmt.Errorf("document %d: %w%s", n, err, likelyCause(data))
		}
		if document != nil {
			values = flatten(values, document)
		}
	}
}

func flatten(values []any, document any) []any {
	content, _ := document.(map[string]any)
	kind, _ := content["kind"].(string)
	items, hasItems := content["items"].([]any)
	itemKind, isList := strings.CutSuffix(kind, "List")
	if !hasItems || !isList {
		return append(values, document)
	}
	for _, item := range items {
		if own, ok := item.(map[string]any); ok && own["kind"] == nil && itemKind != "" { // as a server lists them
			own["apiVersion"], own["kind"] = content["apiVersion"], itemKind
		}
		values = flatten(values, item)
	}
	return values
}

var slips = []struct {
	pattern *regexp.Regexp
	cause   string
}{
	{regexp.MustCompile("(?m)^```"), "is a Markdown code fence"},
	{regexp.MustCompile(`(?m)^\t[\t ]*[\w-]`), "is indented with a tab, where YAML allows only spaces"},
	{regexp.MustCompile(`(?m)(^ *|[:-])\x{a0}`), "has a no-break space, where YAML needs an ordinary one"},
	{regexp.MustCompile(`(?m)^\s*?//`), "is a comment, which JSON does not allow"},
}

// likelyCause names what the parser's own message does not, or returns "".
func likelyCause(data []byte) string {
	for _, slip := range slips {
		if at := slip.pattern.FindIndex(data); at != nil {
			return fmt.Sprintf("; line %d of the file %s", 1+bytes.Count(data[:at[1]], []byte("\n")), slip.cause)
		}
	}
	return ""
}
