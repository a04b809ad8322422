package kubevet

import (
	"cmp"
	"maps"
	"net/http"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	apitypes "k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/rand"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/validation"
)

func metaOf(obj runtime.Object) *metav1.ObjectMeta {
	return obj.(metav1.ObjectMetaAccessor).GetObjectMeta().(*metav1.ObjectMeta)
}

// maxNamePrefix leaves room for five more characters in a name of 63.
const maxNamePrefix = 58

// identifyNew sets the metadata that the server owns, whatever was sent.
func (c *Cluster) identifyNew(meta *metav1.ObjectMeta, namespaced bool) {
	meta.Namespace = namespaceOf(meta.Namespace, metav1.NamespaceDefault, namespaced)
	meta.UID, meta.CreationTimestamp = c.uid(), c.request.Env().Now()
	meta.DeletionTimestamp, meta.DeletionGracePeriodSeconds = nil, nil
	meta.ResourceVersion = ""
	meta.SetSelfLink("")
	if prefix := meta.GenerateName; meta.Name == "" && prefix != "" {
		meta.Name = prefix[:min(len(prefix), maxNamePrefix)] + c.suffix()
		if c.Gates().Enabled(featuregates.RetryGenerateName) {
			// The server goes on with a copy, in which a Job no longer shares its template's labels.
			meta.Labels = maps.Clone(meta.Labels)
		}
	}
}

func (c *Cluster) uid() apitypes.UID {
	if c.newUID != nil {
		return c.newUID()
	}
	return randomUID()
}

func (c *Cluster) suffix() string {
	if c.nameSuffix != nil {
		return c.nameSuffix()
	}
	return rand.String(5)
}

// identifyUpdate checks that an update is aimed at the stored object, as it is now.
func identifyUpdate(meta, old *metav1.ObjectMeta, namespaced, patched bool) error {
	old.Namespace = namespaceOf(old.Namespace, metav1.NamespaceDefault, namespaced)
	meta.Namespace = namespaceOf(meta.Namespace, old.Namespace, namespaced)
	meta.ResourceVersion = cmp.Or(meta.ResourceVersion, old.ResourceVersion)
	meta.SetSelfLink("")
	if old.UID == "" { // old is a manifest, not what a server returned
		old.UID = meta.UID
	}
	switch {
	case meta.Namespace != old.Namespace:
		return refusal(http.StatusBadRequest, metav1.StatusReasonBadRequest, "request.otherObject", "metadata.namespace", meta.Namespace,
			"an update cannot move an object from namespace %q to %q", old.Namespace, meta.Namespace)
	case meta.Name == "":
		return refusal(http.StatusBadRequest, metav1.StatusReasonBadRequest, "request.otherObject", "metadata.name", "",
			"an update has to name its object")
	case meta.Name != old.Name:
		return refusal(http.StatusBadRequest, metav1.StatusReasonBadRequest, "request.otherObject", "metadata.name", meta.Name,
			"an update cannot rename %q to %q", old.Name, meta.Name)
	case meta.UID != "" && meta.UID != old.UID && !patched: // in a patch, the uid is no precondition but an immutable field
		return refusal(http.StatusConflict, metav1.StatusReasonConflict, "request.staleUID", "metadata.uid", string(meta.UID),
			"the stored object has uid %q, so it is not the one that this update was made for", old.UID)
	case old.ResourceVersion != "" && meta.ResourceVersion != old.ResourceVersion && meta.ResourceVersion != "0":
		return refusal(http.StatusConflict, metav1.StatusReasonConflict, "request.staleVersion", "metadata.resourceVersion", meta.ResourceVersion,
			"the stored object has moved on to version %s; read it again and redo the change", old.ResourceVersion)
	}
	return nil
}

func namespaceOf(sent, fallback string, namespaced bool) string {
	if !namespaced {
		return ""
	}
	return cmp.Or(sent, fallback)
}

// dropRepeatedOwners removes owner references that repeat an earlier one in full.
func dropRepeatedOwners(meta *metav1.ObjectMeta, result *Result) {
	if len(meta.OwnerReferences) < 2 {
		return
	}
	var seen validation.Seen[string]
	meta.OwnerReferences = slices.DeleteFunc(meta.OwnerReferences, func(owner metav1.OwnerReference) bool {
		if seen.Add(owner.String()) {
			return false
		}
		result.Warnings = append(result.Warnings, Warning{
			Field: "metadata.ownerReferences", Rule: "metadata.repeatedOwner",
			Message: "the owner with uid " + string(owner.UID) + " is listed twice, and is stored once",
		})
		return true
	})
}
