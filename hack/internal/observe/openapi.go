package observe

import (
	"context"
	"encoding/json"
	"path/filepath"
	"strings"

	"github.com/kubevet/kubevet/hack/internal/apiserver"
)

// OpenAPIDir returns the folder with a release's OpenAPI documents, as the
// server [Everything] publishes them.
func OpenAPIDir(ctx context.Context, release string) (string, error) {
	if _, err := Server(ctx, Everything(release)); err != nil {
		return "", err
	}
	dir, err := cacheDir(ctx, release)
	return filepath.Join(dir, "openapi"), err
}

// OpenAPIFile returns the name of a group version's v3 document in [OpenAPIDir].
func OpenAPIFile(apiVersion string) string { return fileName(apiserver.Root(apiVersion)) }

func fileName(path string) string { return strings.ReplaceAll(path[1:], "/", "__") + ".json" }

func saveOpenAPI(ctx context.Context, server *apiserver.Server, release string) error {
	dir, err := cacheDir(ctx, release)
	if err != nil {
		return err
	}
	body, err := server.Get("/openapi/v3")
	if err != nil {
		return err
	}
	var index struct{ Paths map[string]any }
	if err := json.Unmarshal(body, &index); err != nil {
		return err
	}
	files := map[string]string{"v2.json": "/openapi/v2"}
	for path := range index.Paths {
		if strings.HasPrefix(path, "api") {
			files[fileName("/"+path)] = "/openapi/v3/" + path
		}
	}
	for name, path := range files {
		document, err := server.Get(path)
		if err != nil {
			return err
		}
		if err := write(filepath.Join(dir, "openapi", name), document); err != nil {
			return err
		}
	}
	return nil
}
