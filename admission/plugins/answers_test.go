package plugins_test

import (
	"context"
	"crypto/ed25519"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/base64"
	"encoding/pem"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"testing"

	authenticationv1 "k8s.io/api/authentication/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
	"k8s.io/apiserver/pkg/authorization/authorizer"
	podsecurityv1 "k8s.io/pod-security-admission/admission/api/v1"
	"k8s.io/pod-security-admission/policy"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/admission"
	"github.com/kubevet/kubevet/admission/plugins"
	"github.com/kubevet/kubevet/featuregates"
)

// The recorded answers of real servers hold the verdicts and the stored objects. These
// tests hold what no server says: the causes of a refusal, and who has set which field.

// object completes "KIND NAME: FIELDS" to an object in the default namespace.
func object(apiVersion, text string) *unstructured.Unstructured {
	head, fields, _ := strings.Cut(text, ":")
	kind, name, _ := strings.Cut(head, " ")
	obj := &unstructured.Unstructured{}
	if err := utilyaml.Unmarshal([]byte("{"+fields+"}"), &obj.Object); err != nil {
		panic(err)
	}
	obj.SetAPIVersion(apiVersion)
	obj.SetKind(kind)
	obj.SetName(name)
	return obj
}

func pod(namespace, spec string) *unstructured.Unstructured {
	if !strings.Contains(spec, "containers:") {
		spec = "containers: [{name: web, image: 'web:1'}], " + spec
	}
	return object("v1", "Pod web: metadata: {namespace: "+namespace+"}, spec: {"+spec+"}")
}

var others = []runtime.Object{
	object("v1", "Namespace baseline: metadata: {labels: {pod-security.kubernetes.io/enforce: baseline}}"),
	object("v1", "Namespace restricted: metadata: {labels: {pod-security.kubernetes.io/enforce: restricted}}"),
	object("v1", "Namespace leaving: status: {phase: Terminating}"),
	object("v1", "Namespace pinned: metadata: {annotations: {scheduler.alpha.kubernetes.io/node-selector: disk=ssd}}"),
	object("v1", "ServiceAccount strict: metadata: {annotations: {kubernetes.io/enforce-mountable-secrets: 'true'}}, imagePullSecrets: [{name: registry}]"),
	object("v1", "Node small: metadata: {labels: {topology.kubernetes.io/zone: a}}, status: {allocatable: {cpu: 1}}"),
	object("scheduling.k8s.io/v1", "PriorityClass usual: value: 5, globalDefault: true"),
	object("node.k8s.io/v1", "RuntimeClass sandbox: handler: sandbox, overhead: {podFixed: {cpu: 1}}, scheduling: {nodeSelector: {sandbox: 'yes'}, tolerations: [{key: sandbox, operator: Exists}]}"),
	object("storage.k8s.io/v1", "StorageClass fixed: provisioner: example.com/disk, metadata: {annotations: {storageclass.kubernetes.io/is-default-class: 'true'}}"),
	object("networking.k8s.io/v1", "IngressClass edge: metadata: {annotations: {ingressclass.kubernetes.io/is-default-class: 'true'}}"),
}

// mayOnly allows each "VERB RESOURCE NAME" that is among the user's groups.
var mayOnly = authorizer.AuthorizerFunc(func(_ context.Context, a authorizer.Attributes) (authorizer.Decision, string, error) {
	if slices.Contains(a.GetUser().GetGroups(), a.GetVerb()+" "+path.Join(a.GetResource(), a.GetSubresource())+" "+a.GetName()) {
		return authorizer.DecisionAllow, "", nil
	}
	return authorizer.DecisionNoOpinion, "", nil
})

var all = plugins.Default().Enable("AlwaysPullImages", "DenyServiceExternalIPs", "OwnerReferencesPermissionEnforcement", "PodNodeSelector").
	WithNodeSelectors(map[string]string{"pinned": "disk=ssd,zone=a"}).WithAuthorizer(mayOnly)

// summary returns "CODE PLUGIN SOURCES RULE@FIELD…" for a refusal.
func summary(err error) string {
	refusal, ok := errors.AsType[*kubevet.Error](err)
	if !ok {
		return fmt.Sprint(err)
	}
	text := fmt.Sprint(refusal.Status().Code, " ", refusal.Plugin, " ", refusal.Sources)
	for _, cause := range refusal.Errors {
		text += " " + cause.Origin + "@" + cause.Field
	}
	return text
}

func claim(size string) *unstructured.Unstructured {
	return object("v1", "PersistentVolumeClaim data: spec: {storageClassName: fixed, accessModes: [ReadWriteOnce], resources: {requests: {storage: "+size+"}}}, status: {phase: Bound}")
}

func signingRequest(organization, status string) *unstructured.Unstructured {
	key := ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))
	request := must(x509.CreateCertificateRequest(nil, &x509.CertificateRequest{Subject: pkix.Name{Organization: []string{organization}}}, key))
	text := base64.StdEncoding.EncodeToString(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE REQUEST", Bytes: request}))
	return object("certificates.k8s.io/v1", "CertificateSigningRequest ada: spec: {signerName: kubernetes.io/kube-apiserver-client, usages: [client auth], request: '"+text+"'}, status: {"+status+"}")
}

func TestRefusalsNameTheirCauses(t *testing.T) {
	const allowed = "<nil>"
	sized := func(cpu string) *unstructured.Unstructured {
		return pod("default", "nodeName: small, containers: [{name: web, image: 'web:1', resources: {requests: {cpu: "+cpu+"}}}]")
	}
	owned := object("v1", "ConfigMap notes: metadata: {ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: web, uid: '1', blockOwnerDeletion: true}]}")
	service := object("v1", "Service web: spec: {ports: [{port: 80}], externalIPs: [192.0.2.1]}")
	pending := signingRequest("dev", "")
	approved, failed := signingRequest("dev", "conditions: [{type: Approved, status: 'True'}]"), signingRequest("dev", "conditions: [{type: Failed, status: 'True'}]")
	cluster := must(kubevet.New(kubevet.Config{Admission: all}))
	for i, c := range []struct {
		obj, old         *unstructured.Unstructured
		subresource, may string
		want             string
	}{
		{obj: pod("shop", ""), want: `404 NamespaceLifecycle [Namespace "shop"] namespaceLifecycle.missing@metadata.namespace`},
		{obj: pod("leaving", ""), want: `403 NamespaceLifecycle [Namespace "leaving"] namespaceLifecycle.terminating@metadata.namespace`},
		{old: object("v1", "Namespace kube-system:"), want: `403 NamespaceLifecycle [] namespaceLifecycle.system@metadata.name`},
		{old: object("v1", "Namespace baseline:"), want: allowed},
		{old: object("scheduling.k8s.io/v1", "PriorityClass system-node-critical:"), want: `403  [] priorityClass.system@metadata.name`},
		{obj: pod("default", "serviceAccountName: web"), want: `403 ServiceAccount [ServiceAccount "default/web"] serviceAccount.missing@spec.serviceAccountName`},
		{
			obj:  pod("default", "serviceAccountName: strict, volumes: [{name: keys, secret: {secretName: keys}}], imagePullSecrets: [{name: registry}, {name: other}]"),
			want: `403 ServiceAccount [ServiceAccount "default/strict"] serviceAccount.secret@spec.volumes[0].secret.secretName serviceAccount.secret@spec.imagePullSecrets[1].name`,
		},
		{obj: pod("default", "priority: 7"), want: `403 Priority [PriorityClass "usual"] priority.mismatch@spec.priority`},
		{obj: object("scheduling.k8s.io/v1", "PriorityClass second: globalDefault: true"), want: `403 Priority [PriorityClass "usual"] priority.secondDefault@globalDefault`},
		{obj: pod("default", "runtimeClassName: sandbox, nodeSelector: {sandbox: 'no'}"), want: `403 RuntimeClass [RuntimeClass "sandbox"] runtimeClass.nodeSelector@spec.nodeSelector[sandbox]`},
		{obj: pod("default", "runtimeClassName: ''"), want: `500 RuntimeClass [] runtimeClass.name@spec.runtimeClassName`},
		{obj: claim("2Gi"), old: claim("1Gi"), want: `403 PersistentVolumeClaimResize [StorageClass "fixed"] claimResize.notExpandable@spec.resources.requests[storage]`},
		{obj: sized("2"), old: sized("1"), subresource: "resize", want: `403 PodResizeValidator [Node "small"] podResize.capacity@spec`},
		{
			obj: pod("baseline", "hostPID: true, volumes: [{name: a, emptyDir: {}}, {name: b, hostPath: {path: /}}], securityContext: {seccompProfile: {type: Unconfined}}, "+
				"containers: [{name: a, image: a}, {name: b, image: b, securityContext: {privileged: true}}]"),
			want: `403 PodSecurity [Namespace "baseline"] podSecurity.hostNamespaces@spec.hostPID podSecurity.hostPathVolumes@spec.volumes[1] ` +
				`podSecurity.privileged@spec.containers[1].securityContext.privileged podSecurity.seccompProfile@spec.securityContext.seccompProfile`,
		},
		{
			obj: pod("restricted", "securityContext: {runAsNonRoot: true}, containers: [{name: a, image: a, securityContext: {allowPrivilegeEscalation: false, capabilities: {add: [SYS_ADMIN], drop: [ALL]}}}]"),
			want: `403 PodSecurity [Namespace "restricted"] podSecurity.capabilities@spec.containers[0].securityContext.capabilities ` +
				`podSecurity.seccompProfile@spec.containers[0].securityContext.seccompProfile`,
		},
		{obj: object("v1", "Namespace new: metadata: {labels: {pod-security.kubernetes.io/warn: strict}}"), want: `422 PodSecurity [] podSecurity.label@metadata.labels[pod-security.kubernetes.io/warn]`},
		{obj: pod("pinned", "nodeSelector: {disk: hdd}"), want: `403 PodNodeSelector [Namespace "pinned"] podNodeSelector.conflict@spec.nodeSelector[disk]`},
		{obj: pod("pinned", "nodeSelector: {zone: b}"), want: `403 PodNodeSelector [] podNodeSelector.notAllowed@spec.nodeSelector[zone]`},
		{obj: pod("pinned", "nodeSelector: {zone: a}"), want: allowed},
		{obj: service, want: `403 DenyServiceExternalIPs [] denyServiceExternalIPs.new@spec.externalIPs[0]`},
		{obj: service, old: service, want: allowed},
		{obj: owned, want: `403 OwnerReferencesPermissionEnforcement [] ownerReferences.block@metadata.ownerReferences[0].blockOwnerDeletion`},
		{obj: owned, may: "update deployments/finalizers web", want: allowed},
		{obj: object("v1", "ConfigMap notes:"), old: owned, want: `403 OwnerReferencesPermissionEnforcement [] ownerReferences.delete@metadata.ownerReferences`},
		{obj: object("v1", "ConfigMap notes:"), old: owned, may: "delete configmaps notes", want: allowed},
		{obj: signingRequest("system:masters", ""), want: `403 CertificateSubjectRestriction [] certificates.subject@spec.request`},
		{obj: approved, old: pending, subresource: "approval", may: "sign signers kubernetes.io/*", want: `403 CertificateApproval [] certificates.signer@spec.signerName`},
		{obj: approved, old: pending, subresource: "approval", may: "approve signers kubernetes.io/*", want: allowed},
		{obj: failed, old: pending, subresource: "status", want: `403 CertificateSigning [] certificates.signer@spec.signerName`},
		{obj: failed, old: pending, subresource: "status", may: "sign signers kubernetes.io/kube-apiserver-client", want: allowed},
		{obj: pending, old: pending, subresource: "status", want: allowed},
		{
			obj:  object("resource.k8s.io/v1", "ResourceClaim gpu: spec: {devices: {requests: [{name: all, exactly: {deviceClassName: gpu, adminAccess: true}}]}}"),
			want: `422  [] resourceClaim.adminAccess@spec.devices.requests[0].adminAccess`,
		},
	} {
		opts := []kubevet.Option{kubevet.Among(others...), kubevet.Subresource(c.subresource), kubevet.User(authenticationv1.UserInfo{Groups: []string{c.may}})}
		var err error
		switch {
		case c.old == nil:
			_, err = cluster.Create(c.obj, opts...)
		case c.obj == nil:
			_, err = cluster.Delete(c.old, opts...)
		default:
			_, err = cluster.Update(c.obj, c.old, opts...)
		}
		if got := summary(err); got != c.want {
			t.Errorf("case %d:\n got %s\nwant %s\n%v", i, got, c.want, err)
		}
	}
}

func TestJobValidationReadsTheGroupsOf136(t *testing.T) {
	cluster := must(kubevet.New(kubevet.Config{Release: "1.36", FeatureGates: map[string]bool{"GenericWorkload": true, "WorkloadWithJob": true}, Admission: plugins.Default()}))
	job := func(parallelism string) runtime.Object {
		return object("batch/v1", "Job train: metadata: {uid: '1'}, spec: {parallelism: "+parallelism+", manualSelector: true, selector: {matchLabels: {app: a}}, "+
			"template: {metadata: {labels: {app: a}}, spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}}")
	}
	for policy, want := range map[string]string{"basic: {}": "<nil>", "gang: {minCount: 2}": `403 JobValidation [PodGroup "gang"] job.gangParallelism@spec.parallelism`} {
		group := object("scheduling.k8s.io/v1alpha2", "PodGroup gang: metadata: {ownerReferences: [{uid: '1', controller: true}]}, spec: {schedulingPolicy: {"+policy+"}}")
		if _, err := cluster.Update(job("3"), job("2"), kubevet.Among(group)); summary(err) != want {
			t.Errorf("%s: got %s", policy, summary(err))
		}
	}
}

func TestASliceNeedsItsNodesFeature(t *testing.T) {
	cluster := must(kubevet.New(kubevet.Config{FeatureGates: map[string]bool{"DRANodeAllocatableResources": true}, Admission: plugins.Default()}))
	among := kubevet.Among(object("v1", "Node old:"), object("v1", "Node new: metadata: {labels: {age: new}}, status: {declaredFeatures: [DRANodeAllocatableResources]}"))
	const path = "@spec.devices[0].nodeAllocatableResources"
	for nodes, want := range map[string]string{
		"nodeName: new":  "<nil>",
		"nodeName: gone": `403 NodeDeclaredFeatureValidator [Node "gone"] nodeFeatures.missingNode` + path,
		"allNodes: true": `403 NodeDeclaredFeatureValidator [Node "old"] nodeFeatures.undeclared` + path,
		"nodeSelector: {nodeSelectorTerms: [{matchExpressions: [{key: age, operator: Exists}]}]}": "<nil>",
	} {
		slice := object("resource.k8s.io/v1", "ResourceSlice cpus: spec: {driver: example.com, pool: {name: cpus, resourceSliceCount: 1}, "+nodes+
			", devices: [{name: cpu, nodeAllocatableResources: {cpu: {mapping: {deviceMultiplier: '1'}}}}]}")
		if _, err := cluster.Create(slice, among); summary(err) != want {
			t.Errorf("%s: got %s", nodes, summary(err))
		}
	}
}

// A plugin that records its own changes has to name the same fields as a comparison would, or ones within them.
func TestPluginsRecordWhatTheyChange(t *testing.T) {
	own := must(all.For(featuregates.Set{}))
	compared := slices.Clone(own)
	for i := range compared {
		compared[i].Records = false
	}
	within := func(a, b admission.Mutation) bool {
		return a.Plugin == b.Plugin && (strings.HasPrefix(a.Field, b.Field) || strings.HasPrefix(b.Field, a.Field))
	}
	for _, obj := range []runtime.Object{
		pod("pinned", "initContainers: [{name: init, image: 'init:1'}]"),
		pod("default", "serviceAccountName: strict, runtimeClassName: sandbox, nodeName: small, volumes: [{name: model, image: {reference: 'model:1'}}]"),
		object("v1", "Node new:"),
		object("v1", "PersistentVolumeClaim data: spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}"),
		object("networking.k8s.io/v1", "Ingress web: spec: {defaultBackend: {service: {name: web, port: {number: 80}}}}"),
	} {
		recorded := must(must(kubevet.New(kubevet.Config{Admission: own})).Create(obj, kubevet.Among(others...))).Mutations
		both := must(must(kubevet.New(kubevet.Config{Admission: compared})).Create(obj, kubevet.Among(others...))).Mutations
		found := both
		for _, m := range recorded {
			found = slices.Delete(found, slices.Index(found, m), slices.Index(found, m)+1)
		}
		for _, pair := range [][2][]admission.Mutation{{recorded, found}, {found, recorded}} {
			for _, m := range pair[0] {
				if !slices.ContainsFunc(pair[1], func(other admission.Mutation) bool { return within(m, other) }) {
					t.Errorf("%v is only on one side: recorded %v, found %v", m, recorded, found)
				}
			}
		}
		if len(recorded) == 0 {
			t.Errorf("nothing is changed in %v", obj)
		}
	}
}

func TestPodSecurityFollowsItsConfiguration(t *testing.T) {
	cluster := must(kubevet.New(kubevet.Config{Admission: plugins.Default().WithPodSecurity(podsecurityv1.PodSecurityConfiguration{
		Defaults:   podsecurityv1.PodSecurityDefaults{Enforce: "baseline", Audit: "restricted"},
		Exemptions: podsecurityv1.PodSecurityExemptions{Usernames: []string{"root"}, Namespaces: []string{"kube-system"}, RuntimeClasses: []string{"sandbox"}},
	})}))
	for want, c := range map[string]struct {
		pod  runtime.Object
		user string
	}{
		"":             {pod("default", "hostPID: true"), "ada"},
		"user":         {pod("default", "hostPID: true"), "root"},
		"namespace":    {pod("kube-system", "hostPID: true"), "ada"},
		"runtimeClass": {pod("default", "hostPID: true, runtimeClassName: sandbox"), "ada"},
	} {
		result, err := cluster.Create(c.pod, kubevet.Among(others...), kubevet.User(authenticationv1.UserInfo{Username: c.user}))
		if result.Audit["pod-security.kubernetes.io/exempt"] != want || apierrors.IsForbidden(err) != (want == "") ||
			want == "" && !strings.Contains(result.Audit["pod-security.kubernetes.io/audit-violations"], "restricted") {
			t.Errorf("exempt by %q: got %v, %v", want, result.Audit, err)
		}
	}
}

func TestLatestIsTheClustersRelease(t *testing.T) {
	probed := pod("baseline", "containers: [{name: a, image: a, livenessProbe: {tcpSocket: {host: example.com, port: 80}}}]")
	for release, want := range map[string]string{"1.33": "<nil>", "1.34": `403 PodSecurity [Namespace "baseline"] podSecurity.hostProbesAndHostLifecycle@spec.containers[0]`} {
		if _, err := must(kubevet.New(kubevet.Config{Release: release, Admission: plugins.Default()})).Create(probed, kubevet.Among(others...)); summary(err) != want {
			t.Errorf("%s: got %s", release, summary(err))
		}
	}
}

// A check that a later library adds needs its fields in admission/internal/podsecurity.
func TestTheChecksAreKnown(t *testing.T) {
	if n := len(policy.DefaultChecks()); n != 19 {
		t.Errorf("the library has %d checks", n)
	}
}
