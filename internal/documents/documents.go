// Package documents reads the objects of a YAML or JSON file for the library. The
// command line has a reader of its own, which keeps positions.
package documents

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	utiljson "k8s.io/apimachinery/pkg/util/json"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
)

// Read returns each document that is not empty, with the items of a list in place of the list.
func Read(file io.Reader) (values []any, _ error) {
	decoder := utilyaml.NewYAMLOrJSONDecoder(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), 4096)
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
			return nil, fmt.Errorf("document %d: %w", n, err)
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
