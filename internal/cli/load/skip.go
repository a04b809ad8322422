package load

// SkipCause says why a file or a document gave no object and no error.
type SkipCause uint8

// The causes. The zero value means that reading skipped nothing.
const (
	// NotManifest is a document that is meant for another tool.
	NotManifest SkipCause = iota + 1
	// Template is a manifest that has yet to be rendered.
	Template
	// KustomizePatch is a file that a kustomization merges into another.
	KustomizePatch
	// LinkedFolder is a link to a folder, which a walk does not follow.
	LinkedFolder
)

// String returns the reason that a report gives.
func (c SkipCause) String() string {
	return [...]string{
		NotManifest:    "not a Kubernetes object",
		Template:       "unrendered template; pipe in what helm template prints",
		KustomizePatch: "a patch for kustomize; pipe in what kubectl kustomize prints",
		LinkedFolder:   "a link to a folder is not followed; name it to have it checked",
	}[c]
}

// SkipAs leaves the entry unchecked, as something that is not an object.
func (e *Entry) SkipAs(cause SkipCause) {
	e.Skip(cause.String())
	e.SkipCause, e.APIVersion, e.Kind, e.Namespace, e.Name = cause, "", "", "", ""
}
