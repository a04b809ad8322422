package controllers

import (
	"strconv"
	"strings"
)

// under reports whether a path is a field or lies inside it, and returns what follows the field.
func under(path, field string) (rest string, ok bool) {
	rest, ok = strings.CutPrefix(path, field)
	return rest, ok && (rest == "" || rest[0] == '.' || rest[0] == '[')
}

// underAny reports whether a path is one of the fields or lies inside one.
func underAny(path string, fields ...string) bool {
	for _, field := range fields {
		if _, ok := under(path, field); ok {
			return true
		}
	}
	return false
}

// inItem returns the index of the list's item that a path lies in, and what follows the index.
func inItem(path, list string) (index int, rest string, ok bool) {
	rest, ok = strings.CutPrefix(path, list+"[")
	if !ok {
		return 0, "", false
	}
	digits, rest, closed := strings.Cut(rest, "]")
	index, err := strconv.Atoi(digits)
	return index, rest, closed && err == nil && index >= 0
}

func item(list string, index int) string { return list + "[" + strconv.Itoa(index) + "]" }

// inTemplate returns where a path of a child is in the template that it was made
// from. A template has no say in a child's name, which comes from the field
// name, nor in its namespace.
func inTemplate(template, name, path string) string {
	switch {
	case path == "metadata.name", path == "metadata.generateName":
		return name
	case path == "metadata.namespace":
		return path
	case underAny(path, "metadata.ownerReferences"), !underAny(path, "metadata", "spec"):
		return template
	}
	return template + "." + path
}

// inPodTemplate is the FieldOfOwner of a pod that is made from spec.template.
func inPodTemplate(path string) string { return inTemplate("spec.template", "metadata.name", path) }
