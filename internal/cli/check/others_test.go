package check

import "testing"

func TestMayBeOfKind(t *testing.T) {
	for text, want := range map[string]bool{
		"kind: Namespace":                   true,
		"\"kind\" :\r\n  'NamespaceList'":   true,
		`{"kind":"Namespace"}`:              true,
		"kind: List\nitems: [{kind: *k}]":   true,
		"kind: >-\n  Namespace":             true,
		"kind: # its kind\n  Namespace":     true,
		"kind: Role\nscope: Namespaced":     false,
		"kind:\n  description: a Namespace": false,
		"a kind of Namespace, or kind:":     false,
	} {
		if got := mayBeOfKind(text, []string{"Namespace"}); got != want {
			t.Errorf("%q: got %t", text, got)
		}
	}
}
