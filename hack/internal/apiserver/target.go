package apiserver

import (
	"cmp"
	"net/url"
	"slices"
	"strings"
)

// A target is the place of an object in the API.
type target struct {
	root, plural, namespace, name string
	group                         string // of a custom resource only
	reallyWritten                 bool   // and not in a dry run
}

func (t target) collection() string {
	if t.namespace == "" {
		return join(t.root, t.plural)
	}
	return join(t.root, "namespaces", url.PathEscape(t.namespace), t.plural)
}

func (t target) path() string { return join(t.collection(), url.PathEscape(t.name)) }

func (t target) key() string { return etcdKey(join(t.group, t.plural), t.namespace, t.name) }

func (t target) query(r Request) string {
	query := url.Values{"fieldValidation": {"Strict"}}
	if !t.reallyWritten {
		query.Set("dryRun", "All")
	}
	if r.PatchType != "" {
		query.Set("fieldManager", cmp.Or(r.FieldManager, "kubevet"))
		if r.Force {
			query.Set("force", "true")
		}
	}
	return "?" + query.Encode()
}

// join joins the parts that are not empty. Unlike path.Join it keeps "..".
func join(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "/")
}
