package core

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/kubevet/kubevet/featuregates"
	. "github.com/kubevet/kubevet/validation"
)

// PersistentVolumeClaim checks a claim. On update, some rules of its spec depend
// on the old claim, and are left to [PersistentVolumeClaimTransition].
func PersistentVolumeClaim(c Cursor, claim *corev1.PersistentVolumeClaim) {
	ObjectName(c, &claim.ObjectMeta, DNSSubdomain)
	if c.Creating() {
		PersistentVolumeClaimSpec(c.Field("spec"), &claim.Spec)
		return
	}
	claimSpecShape(c.Field("spec"), &claim.Spec)
	// Any fault in the old selector excuses bad values in the new one.
	LabelSelector(c.Field("spec").Field("selector").Waive("claim.selectorValues"), claim.Spec.Selector)
}

// PersistentVolumeClaimSpec checks the spec of a new claim, or of a template for claims.
func PersistentVolumeClaimSpec(c Cursor, spec *corev1.PersistentVolumeClaimSpec) {
	claimSpecShape(c, spec)
	LabelSelectorValues(c.Field("selector"), spec.Selector)
	claimSourceGroups(c, spec)
	if c.Enabled(featuregates.VolumeAttributesClass) {
		className(c.Field("volumeAttributesClassName"), spec.VolumeAttributesClassName)
	}
}

// PersistentVolumeClaimTemplate checks a template for claims, whose metadata
// can hold only labels and annotations.
func PersistentVolumeClaimTemplate(c Cursor, template *corev1.PersistentVolumeClaimTemplate) {
	claimTemplateMeta(c.Field("metadata"), &template.ObjectMeta)
	PersistentVolumeClaimSpec(c.Field("spec"), &template.Spec)
}

func claimTemplateMeta(c Cursor, meta *metav1.ObjectMeta) {
	Labels(c.Field("labels"), meta.Labels)
	Annotations(c.Field("annotations"), meta.Annotations)
	unset := func(name string, set bool) {
		if set {
			c.Field(name).Forbidden("claim.templateMetadata", "a template passes on only labels and annotations; leave this out")
		}
	}
	unset("name", meta.Name != "")
	unset("generateName", meta.GenerateName != "")
	unset("namespace", meta.Namespace != "")
	unset("selfLink", meta.GetSelfLink() != "")
	unset("uID", meta.UID != "") // the server's spelling
	unset("resourceVersion", meta.ResourceVersion != "")
	unset("generation", meta.Generation != 0)
	unset("creationTimestamp", !meta.CreationTimestamp.IsZero())
	unset("deletionTimestamp", meta.DeletionTimestamp != nil)
	unset("deletionGracePeriodSeconds", meta.DeletionGracePeriodSeconds != nil)
	unset("ownerReferences", meta.OwnerReferences != nil)
	unset("finalizers", meta.Finalizers != nil)
	unset("managedFields", meta.ManagedFields != nil)
}

// claimSpecShape holds the rules that no update is spared.
func claimSpecShape(c Cursor, spec *corev1.PersistentVolumeClaimSpec) {
	accessModes(c.Field("accessModes"), spec.AccessModes)
	LabelSelectorShape(c.Field("selector"), spec.Selector)
	if size, ok := spec.Resources.Requests[corev1.ResourceStorage]; ok {
		PositiveQuantity(c.Field("resources").Key("storage"), size)
	} else {
		c.Field("resources").Key("storage").Required("claim.size", "say how much the claim needs in resources.requests.storage")
	}
	className(c.Field("storageClassName"), spec.StorageClassName)
	volumeMode(c.Field("volumeMode"), spec.VolumeMode)
	claimSources(c, spec)
}

func accessModes(c Cursor, modes []corev1.PersistentVolumeAccessMode) {
	NotEmpty(c, len(modes))
	shared := false
	for _, mode := range modes {
		known := OneOf(c, mode, corev1.ReadOnlyMany, corev1.ReadWriteMany, corev1.ReadWriteOnce, corev1.ReadWriteOncePod)
		shared = shared || known && mode != corev1.ReadWriteOncePod
	}
	if shared && slices.Contains(modes, corev1.ReadWriteOncePod) {
		c.Forbidden("volume.singlePodAccess", "ReadWriteOncePod stands alone; remove it or the other modes")
	}
}

// className checks the name of a class, where an empty one asks for no class.
func className(c Cursor, name *string) { IsOrEmpty(c, ptr.Deref(name, ""), DNSSubdomain) }

func volumeMode(c Cursor, mode *corev1.PersistentVolumeMode) {
	OneOfIfSet(c, mode, corev1.PersistentVolumeBlock, corev1.PersistentVolumeFilesystem)
}

// claimSources checks what the volume is filled from, which a claim says twice.
func claimSources(c Cursor, spec *corev1.PersistentVolumeClaimSpec) {
	local, ref := spec.DataSource, spec.DataSourceRef
	if local != nil {
		claimSourceObject(c.Field("dataSource"), local.APIGroup, local.Kind, local.Name)
	}
	if ref == nil {
		return
	}
	namespace := ptr.Deref(ref.Namespace, "")
	claimSourceObject(c.Field("dataSourceRef"), ref.APIGroup, ref.Kind, ref.Name)
	IsOrEmpty(c.Field("dataSourceRef").Field("namespace"), namespace, DNSLabel)
	switch {
	case local == nil:
	case namespace != "":
		c.Invalid("claim.sourceNamespace", Omitted, "dataSource cannot name an object in namespace %q; give only dataSourceRef", namespace)
	case local.Kind != ref.Kind || local.Name != ref.Name || !ptr.Equal(local.APIGroup, ref.APIGroup):
		c.Invalid("claim.sourcesAgree", Omitted, "dataSource and dataSourceRef name different objects; make them the same, or give only one")
	}
}

func claimSourceObject(c Cursor, group *string, kind, name string) {
	Required(c.Field("kind"), kind)
	Required(c.Field("name"), name)
	if ptr.Deref(group, "") == "" && kind != "PersistentVolumeClaim" {
		c.Invalid("claim.sourceKind", kind, "the only source in the core group is a PersistentVolumeClaim; any other kind needs its apiGroup")
	}
}

func claimSourceGroups(c Cursor, spec *corev1.PersistentVolumeClaimSpec) {
	if local := spec.DataSource; local != nil {
		IsOrEmpty(c.Field("dataSource").Field("apiGroup"), ptr.Deref(local.APIGroup, ""), DNSSubdomain)
	}
	if ref := spec.DataSourceRef; ref != nil {
		IsOrEmpty(c.Field("dataSourceRef").Field("apiGroup"), ptr.Deref(ref.APIGroup, ""), DNSSubdomain)
	}
}
