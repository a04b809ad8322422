package generate

import (
	"embed"
	"fmt"
	"strings"
	"sync"

	utiljson "k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/yaml"
)

//go:embed vocabulary/*.yaml
var vocabularyFiles embed.FS

// A table maps names to lists. Each file in vocabulary/ explains its own.
type table map[string][]any

// A vocabulary is all that the generator knows beyond the API's schemas.
type vocabulary struct{ values, keys, odd, closed, unions, shapes, formats table }

var words = sync.OnceValue(func() *vocabulary {
	return &vocabulary{
		values:  readTable("values", "credentials"),
		keys:    readTable("keys"),
		odd:     readTable("odd"),
		closed:  readTable("closed"),
		unions:  readTable("unions"),
		shapes:  readTable("shapes"),
		formats: readTable("formats"),
	}
})

func readTable(files ...string) table {
	all := table{}
	for _, file := range files {
		var lines table
		data, err := vocabularyFiles.ReadFile("vocabulary/" + file + ".yaml")
		if err == nil {
			data, err = yaml.YAMLToJSONStrict(data)
		}
		if err == nil {
			err = utiljson.Unmarshal(data, (*map[string][]any)(&lines))
		}
		if err != nil {
			panic(fmt.Sprintf("generate: the embedded %s.yaml: %v", file, err))
		}
		for names, list := range lines {
			for name := range strings.FieldsSeq(names) {
				if all[name] != nil {
					panic(fmt.Sprintf("generate: the embedded %s.yaml has %s twice", file, name))
				}
				all[name] = list
			}
		}
	}
	return all
}

// first returns the list of the first name that has one.
func (t table) first(names ...string) []any {
	for _, name := range names {
		if list, ok := t[name]; ok {
			return list
		}
	}
	return nil
}
