package builtin

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/rand"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/kubevet/kubevet/admission"
)

// ServiceAccount gives a pod its account, that account's token and pull secrets, and holds it to the account's secrets.
var ServiceAccount = admission.Plugin{
	Records:   true,
	Mutator:   onCreate(addAccount),
	Validator: steps(onCreate(checkAccount), onUpdate("ephemeralcontainers", checkEphemeralSecrets)),
}

const (
	tokenVolumePrefix = "kube-api-access-"
	tokenMountPath    = "/var/run/secrets/kubernetes.io/serviceaccount"
)

func addAccount(ctx context.Context, r *admission.Attributes, pod *corev1.Pod) error {
	if isMirror(pod) {
		return checkMirror(r, pod)
	}
	spec := &pod.Spec
	if spec.ServiceAccountName == "" {
		spec.ServiceAccountName, spec.DeprecatedServiceAccount = "default", "default"
		r.Record("spec.serviceAccountName", nothing)
		r.Record("spec.serviceAccount", nothing)
	}
	account, err := accountOf(ctx, r, pod)
	if err != nil {
		return err
	}
	if ptr.Deref(cmp.Or(spec.AutomountServiceAccountToken, account.AutomountServiceAccountToken), true) {
		mountToken(r, spec, reference("ServiceAccount", account))
	}
	if len(spec.ImagePullSecrets) == 0 && len(account.ImagePullSecrets) > 0 {
		spec.ImagePullSecrets = slices.Clone(account.ImagePullSecrets)
		r.Record("spec.imagePullSecrets", reference("ServiceAccount", account))
	}
	return checkMountable(r, account, secretUses(spec))
}

func accountOf(ctx context.Context, r *admission.Attributes, pod *corev1.Pod) (*corev1.ServiceAccount, error) {
	name := pod.Spec.ServiceAccountName
	account, err := admission.Get[*corev1.ServiceAccount](ctx, r, r.Namespace, name)
	if account != nil || err != nil {
		return account, err
	}
	advice := "create it first"
	if name == "default" {
		advice = "a controller makes it in a real cluster, so where none runs, create it first"
	}
	missing := admission.Reference{Kind: "ServiceAccount", Namespace: r.Namespace, Name: name}
	return nil, r.Forbid(cause("serviceAccount.missing", "spec.serviceAccountName", "the cluster has no %s; %s", missing, advice), missing)
}

// mountToken mounts a token in each container that has nothing else at its path.
func mountToken(r *admission.Attributes, spec *corev1.PodSpec, account admission.Reference) {
	volume := slices.IndexFunc(spec.Volumes, func(v corev1.Volume) bool { return strings.HasPrefix(v.Name, tokenVolumePrefix) })
	for i, container := range containers(spec) {
		if i >= len(spec.InitContainers)+len(spec.Containers) ||
			slices.ContainsFunc(container.VolumeMounts, func(m corev1.VolumeMount) bool { return m.MountPath == tokenMountPath }) {
			continue
		}
		if volume < 0 {
			volume, spec.Volumes = len(spec.Volumes), append(spec.Volumes, tokenVolume(r.NameSuffix))
			r.Record(item("spec.volumes", volume), account)
		}
		r.Record(item(containerPath(spec, i, "volumeMounts"), len(container.VolumeMounts)), account)
		container.VolumeMounts = append(container.VolumeMounts, corev1.VolumeMount{Name: spec.Volumes[volume].Name, ReadOnly: true, MountPath: tokenMountPath})
	}
}

func item(list string, i int) string { return list + "[" + strconv.Itoa(i) + "]" }

func tokenVolume(suffix func() string) corev1.Volume {
	if suffix == nil {
		suffix = func() string { return rand.String(5) }
	}
	return corev1.Volume{Name: tokenVolumePrefix + suffix(), VolumeSource: corev1.VolumeSource{Projected: &corev1.ProjectedVolumeSource{
		DefaultMode: new(corev1.ProjectedVolumeSourceDefaultMode),
		Sources: []corev1.VolumeProjection{
			{ServiceAccountToken: &corev1.ServiceAccountTokenProjection{Path: corev1.ServiceAccountTokenKey, ExpirationSeconds: new(int64(3607))}},
			{ConfigMap: &corev1.ConfigMapProjection{
				LocalObjectReference: corev1.LocalObjectReference{Name: "kube-root-ca.crt"},
				Items:                []corev1.KeyToPath{{Key: corev1.ServiceAccountRootCAKey, Path: corev1.ServiceAccountRootCAKey}},
			}},
			{DownwardAPI: &corev1.DownwardAPIProjection{Items: []corev1.DownwardAPIVolumeFile{
				{Path: corev1.ServiceAccountNamespaceKey, FieldRef: &corev1.ObjectFieldSelector{APIVersion: "v1", FieldPath: "metadata.namespace"}},
			}}},
		},
	}}}
}

// checkAccount runs again what [addAccount] has checked, since later plugins may have changed the pod.
func checkAccount(ctx context.Context, r *admission.Attributes, pod *corev1.Pod) error {
	if isMirror(pod) {
		return checkMirror(r, pod)
	}
	return checkUses(ctx, r, pod, secretUses(&pod.Spec))
}

func checkEphemeralSecrets(ctx context.Context, r *admission.Attributes, pod, _ *corev1.Pod) error {
	return checkUses(ctx, r, pod, secretUses(&corev1.PodSpec{EphemeralContainers: pod.Spec.EphemeralContainers}))
}

func checkUses(ctx context.Context, r *admission.Attributes, pod *corev1.Pod, uses iter.Seq[secretUse]) error {
	if pod.Spec.ServiceAccountName == "" {
		return r.Forbid(cause("serviceAccount.missing", "spec.serviceAccountName", "the pod has to name an account"))
	}
	account, err := accountOf(ctx, r, pod)
	if err != nil {
		return err
	}
	return checkMountable(r, account, uses)
}

// checkMountable holds a pod to the secrets that its account lists, if the account asks for that.
func checkMountable(r *admission.Attributes, account *corev1.ServiceAccount, uses iter.Seq[secretUse]) error {
	value, annotated := account.Annotations["kubernetes.io/enforce-mountable-secrets"]
	if !annotated {
		return nil
	}
	if enforced, _ := strconv.ParseBool(value); !enforced {
		return nil
	}
	var errs field.ErrorList
	for use := range uses {
		list, listed := "secrets", slices.ContainsFunc(account.Secrets, func(s corev1.ObjectReference) bool { return s.Name == use.name })
		if use.how == pulled {
			list, listed = "imagePullSecrets", slices.Contains(account.ImagePullSecrets, corev1.LocalObjectReference{Name: use.name})
		}
		if !listed && use.how != indirect {
			errs = append(errs, cause("serviceAccount.secret", use.path, "the account %q enforces mountable secrets, and its %s do not list %q", account.Name, list, use.name)...)
		}
	}
	switch {
	case errs == nil:
		return nil
	case r.Subresource != "":
		return internal(r.Forbid(errs, reference("ServiceAccount", account)))
	}
	return r.Forbid(errs, reference("ServiceAccount", account))
}

func isMirror(pod *corev1.Pod) bool {
	_, mirror := pod.Annotations[corev1.MirrorPodAnnotationKey]
	return mirror
}

// checkMirror keeps a kubelet from reaching credentials through a pod of its own making.
func checkMirror(r *admission.Attributes, pod *corev1.Pod) error {
	const rule, why = "serviceAccount.mirrorPod", "a mirror pod gets no credentials from the cluster"
	var errs field.ErrorList
	if pod.Spec.ServiceAccountName != "" {
		errs = cause(rule, "spec.serviceAccountName", why)
	}
	for use := range secretUses(&pod.Spec) {
		if use.name != "" {
			errs = append(errs, cause(rule, use.path, why)...)
		}
	}
	for i, volume := range pod.Spec.Volumes {
		if volume.Projected != nil && slices.ContainsFunc(volume.Projected.Sources, func(s corev1.VolumeProjection) bool { return s.ServiceAccountToken != nil }) {
			errs = append(errs, cause(rule, item("spec.volumes", i)+".projected", why)...)
		}
	}
	if errs == nil {
		return nil
	}
	return r.Forbid(errs)
}
