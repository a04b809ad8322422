package cli

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubevet/kubevet/openapi"
)

// write writes the documents of some API versions into the output folder.
func (f *openAPIFlags) write(cmd *cobra.Command, spec *openapi.Spec, versions []schema.GroupVersion) error {
	folder, files := f.folder, map[string][]byte{}
	add := func(name string, document any, err error) error {
		if err == nil {
			files[name], err = json.Marshal(document)
		}
		return err
	}
	var err error
	switch f.format {
	case "v3":
		for i := 0; i < len(versions) && err == nil; i++ {
			document, cause := spec.V3(versions[i])
			err = add(v3FileName(versions[i]), document, cause)
		}
	case "v2":
		document, cause := spec.V2(versions...)
		err = add("swagger.json", document, cause)
	default:
		folder = filepath.Join(folder, schemaFolder(f.release))
		files, err = spec.JSONSchemaFiles(versions...)
	}
	if err != nil {
		return err
	}
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return failure{err}
	}
	for name, data := range files {
		if err := os.WriteFile(filepath.Join(folder, name), append(data, '\n'), 0o644); err != nil {
			return failure{err}
		}
	}
	cmd.PrintErrf("wrote %d file(s) to %s\n", len(files), folder)
	return nil
}

// v3FileName names a document as the Kubernetes repository does.
func v3FileName(version schema.GroupVersion) string {
	if version.Group == "" {
		return "api__" + version.Version + "_openapi.json"
	}
	return "apis__" + version.Group + "__" + version.Version + "_openapi.json"
}

// schemaFolder is where kubeconform -strict looks when given the same -kubernetes-version.
func schemaFolder(release string) string {
	version := regexp.MustCompile(`\d+\.\d+(\.\d+)?`).FindStringSubmatch(release)
	switch {
	case version == nil:
		return "master-standalone-strict"
	case version[1] == "":
		return "v" + version[0] + ".0-standalone-strict"
	}
	return "v" + version[0] + "-standalone-strict"
}
