package registry

import (
	"errors"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/managedfields"
	"k8s.io/apimachinery/pkg/util/strategicpatch"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"
	"sigs.k8s.io/structured-merge-diff/v6/typed"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/decode"
	"github.com/kubevet/kubevet/internal/kube/apimodel"
	"github.com/kubevet/kubevet/strategy"
	"github.com/kubevet/kubevet/types"
	"github.com/kubevet/kubevet/types/defaults"
)

// A Kind is a kind of object in all its versions. It must not be changed once it
// is made, and a copy of it stands for the same kind.
type Kind struct {
	schema.GroupKind
	Plural, Singular, ListKind string
	ShortNames, Categories     []string
	Namespaced                 bool
	// StoredAs is the name that the objects are stored under. Two kinds share one only if
	// each is a view of the other, as the Event of events.k8s.io is of the core one.
	StoredAs schema.GroupKind
	// NeedsWebhook says that only a conversion webhook can convert between the versions.
	NeedsWebhook bool
	Versions     []*Version
	// Serves returns an [*Error] unless a server serves a version and a
	// subresource, which may be empty. The warning is for a deprecated version.
	Serves func(api types.API, version, subresource string) (warning string, err error)
	// Gates are the kind's own feature gates.
	Gates []featuregates.Gate

	// hubDefaults, if set, completes an object that has come from another version.
	hubDefaults func(env defaults.Env, hub runtime.Object)
	mistake     error
}

// Err returns what is wrong with the kind's [Definition], or nil.
func (k *Kind) Err() error {
	if k.mistake == nil && len(k.Versions) == 0 {
		return errors.New("a Kind has no versions; make it with registry.Define")
	}
	return k.mistake
}

// A Version is one version of a [Kind].
type Version struct {
	Kind *Kind
	// APIVersion is the group and the version, as in "apps/v1".
	APIVersion string
	GVK        schema.GroupVersionKind
	// Codec, Schema and Strategy are nil for a version that kubevet cannot check.
	Codec
	Schema
	Strategy strategy.Kind
	// ViaHub says that the strategy is written for the hub version, not for this one.
	ViaHub bool
	// Storage is the version that objects are stored in. Nil means any, since none loses anything.
	Storage *Version
	// GoType, if set, returns an empty object of the type that clients use, although the codec's is unstructured.
	GoType func() runtime.Object
	// Scale returns the replicas of an object that is in the strategy's version.
	// It is called only if the scale subresource is served.
	Scale  func(obj runtime.Object) (Replicas, error)
	Policy Policy
	// SelectableFields are those that a field selector may name, besides the name and the namespace.
	SelectableFields []string
	// Columns are those of a table of objects, besides the name. None stands for the age alone.
	Columns []Column
	// ScaleFields says where the scale subresource of a defined kind reads and writes.
	ScaleFields ScaleFields

	fieldAliases map[string]fieldAlias
	newList      func() runtime.Object
}

// A Column is a column of the table that kubectl get shows. It has the fields of a CustomResourceDefinition's.
type Column struct {
	Name string
	// Type is "string", "integer", "number", "boolean" or "date".
	Type        string
	Format      string
	Description string
	// Priority, if it is over 0, shows the column only with -o wide.
	Priority int32
	// JSONPath is a path such as ".spec.size" or `.status.conditions[?(@.type=="Ready")].status`.
	JSONPath string
}

// ScaleFields are paths such as "spec.replicas". One that is not known is empty.
type ScaleFields struct{ Wanted, Observed, Selector string }

// AddVersion gives k one more version, and returns it to be filled in.
func (k *Kind) AddVersion(name string) *Version {
	gvk := k.WithVersion(name)
	v := &Version{Kind: k, GVK: gvk, APIVersion: gvk.GroupVersion().String()}
	k.Versions = append(k.Versions, v)
	return v
}

// A Codec reads and writes the objects of one version. Unless a method says
// otherwise, it takes and returns them as the type that New returns.
type Codec interface {
	// New returns an empty object.
	New() runtime.Object
	// Decode returns a copy of an object as a client sent it, typed or
	// unstructured, without its unknown fields and without defaults.
	Decode(env defaults.Env, sent runtime.Object) (runtime.Object, []decode.Finding)
	// DecodeStored is Decode for an object that comes from storage, and adds the defaults.
	DecodeStored(env defaults.Env, stored runtime.Object) (runtime.Object, []decode.Finding)
	// Default fills in what an object leaves out.
	Default(env defaults.Env, obj runtime.Object)
	// Prune removes the fields that this version does not have in a release.
	Prune(env defaults.Env, obj runtime.Object) []decode.Finding
	// ToHub converts an object to the version that all others convert through.
	// It takes the object over: the result may be the same one, or share memory with it.
	ToHub(obj runtime.Object) (runtime.Object, error)
	// FromHub is the reverse of ToHub.
	FromHub(hub runtime.Object) (runtime.Object, error)
	// Encode returns an object as a release writes it in JSON. The result may share memory with it.
	Encode(env defaults.Env, obj runtime.Object) (map[string]any, error)
	// StoredSize returns the bytes that an object of any version takes in etcd.
	// It is exact only where that decides whether they are over a limit.
	StoredSize(obj runtime.Object, limit int) int
}

// A Schema says which fields the objects of one version have, and how they merge.
type Schema interface {
	// Describe returns the version's OpenAPI schema.
	Describe() apimodel.Description
	// MergeValue pairs an object, typed or unstructured, with the schema of server-side apply.
	MergeValue(env defaults.Env, obj runtime.Object, opts ...typed.ValidationOptions) (*typed.TypedValue, error)
	// PatchMeta returns the markers of a strategic merge patch, or nil if the version takes none.
	PatchMeta(env defaults.Env) strategicpatch.LookupPatchMeta
	// FromMerged takes over the outcome of an apply or of a strategic merge
	// patch, which the server does not put through its JSON decoder. If there are
	// unknown fields, it returns both the object and a strict decoding error.
	FromMerged(env defaults.Env, content map[string]any) (runtime.Object, error)
	// ResetFields returns the fields that a write never comes to own.
	ResetFields(env defaults.Env, subresource string) *fieldpath.Set
}

// Replicas is what the scale subresource shows of one object.
type Replicas struct {
	Wanted, Observed int32
	Selector         string
	// Set changes the wanted number in the object.
	Set func(wanted int32)
	// Paths says where each version of the kind has that number.
	Paths managedfields.ResourcePathMappings
	// Unchecked says that the server validates only the scaled object, not the Scale.
	Unchecked bool
}

// Resource returns the name of the version in URLs.
func (v *Version) Resource() schema.GroupVersionResource {
	return v.GVK.GroupVersion().WithResource(v.Kind.Plural)
}
