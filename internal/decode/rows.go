package decode

import (
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/kube/releases"
)

// A fieldRow is a line of the generated table: a field that some release lacks.
type fieldRow struct {
	structName, field string
	in                releases.Set
}

// structName names a struct as the table does: "core/v1.PodSpec". The module is
// left out, so the retired types that kubevet declares are found as well.
func structName(t reflect.Type) string {
	folder, version := path.Split(t.PkgPath())
	return path.Base(folder) + "/" + version + "." + t.Name()
}

func rowsOf(structName string) []fieldRow {
	first, _ := slices.BinarySearchFunc(fieldRows[:], structName, func(row fieldRow, name string) int {
		return strings.Compare(row.structName, name)
	})
	end := first
	for end < len(fieldRows) && fieldRows[end].structName == structName {
		end++
	}
	return fieldRows[first:end]
}

// ReleasesOf returns the releases that have a field of a struct, which is named
// like "core/v1.PodSpec", if the table lists it. It lists the fields that some
// release lacks although it has the struct.
func ReleasesOf(structName, field string) (releases.Set, bool) {
	for _, row := range rowsOf(structName) {
		if row.field == field {
			return row.in, true
		}
	}
	return 0, false
}
