package main

import (
	"crypto/ed25519"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/base64"
	"encoding/pem"
	"maps"
	"math/rand"
	"slices"

	authenticationv1 "k8s.io/api/authentication/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubevet/kubevet/hack/internal/apiserver"
	"github.com/kubevet/kubevet/internal/conformance/cases"
)

// A clusterSource makes random clusters for one server, and writes to them.
type clusterSource struct {
	filler
	own        maker
	kinds      []schema.GroupVersionKind // those that are served
	results    *report
	namespaces []string // of the latest cluster
	names      int      // how many have been given out
}

func newClusterSource(config apiserver.Config, random *rand.Rand, results *report) (*clusterSource, error) {
	own, err := newMaker(config, random)
	if err != nil {
		return nil, err
	}
	words := map[string]string{"<mastersRequest>": signingRequest("system:masters"), "<developersRequest>": signingRequest("developers")}
	return &clusterSource{filler: filler{random, words}, own: own, kinds: own.Kinds(), results: results}, nil
}

func signingRequest(group string) string {
	request := &x509.CertificateRequest{Subject: pkix.Name{CommonName: "dana", Organization: []string{group}}}
	der := must(x509.CreateCertificateRequest(nil, request, ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))))
	return base64.StdEncoding.EncodeToString(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE REQUEST", Bytes: der}))
}

// next returns writes to a new cluster.
func (s *clusterSource) next(count int) (writes []write) {
	stored := s.cluster()
	for len(writes) < count {
		s.words["<name>"], s.words["<ns>"] = s.name("web"), s.namespaces[s.Intn(len(s.namespaces))]
		if s.chance(1) {
			s.words["<ns>"] = "absent"
		}
		if w, ok := s.write(s.object("request"), stored); ok && sendable(w) {
			w.user = new(authenticationv1.UserInfo)
			writes = append(writes, must(w, runtime.DefaultUnstructuredConverter.FromUnstructured(s.object("user"), w.user)))
		}
	}
	return writes
}

// write turns an entry of requests.yaml into a write, if this cluster can take it.
func (s *clusterSource) write(entry object, stored []object) (w write, ok bool) {
	w = write{stored: stored, deletes: entry["delete"] == true, held: entry["held"] != nil}
	w.subresource, _ = entry["subresource"].(string)
	w.obj, _ = entry["from"].(object)
	if kind, ok := entry["generated"].(string); ok {
		w.obj, w.valid = s.generated(kind), true
	} else if fit := slices.DeleteFunc(slices.Clone(stored), func(obj object) bool { return obj["kind"] != entry["held"] }); len(fit) > 0 {
		w.obj = fit[s.Intn(len(fit))]
		w.old = w.obj
	}
	kind := (&unstructured.Unstructured{Object: w.obj}).GroupVersionKind()
	if !slices.Contains(s.kinds, kind) || !s.own.serves(kind, w.subresource) {
		return w, false
	}
	if edits, ok := entry["old"].(object); ok {
		if w.old = s.asStored(w.obj, edits); w.old == nil {
			return w, false
		}
		w.obj = w.old
	}
	if w.subresource == "scale" {
		meta := metadata(w.old)
		w.obj = object{"apiVersion": "autoscaling/v1", "kind": "Scale", "metadata": object{"name": meta["name"], "namespace": meta["namespace"]}}
	}
	if edits, ok := entry["set"].(object); ok && !w.deletes {
		w.obj = edited(w.obj, edits)
	}
	return w, true
}

// asStored returns an object as a server without admission would hold it, or nil if that refuses it.
func (s *clusterSource) asStored(obj object, edits cases.Edits) object {
	obj = edited(obj, edits)
	result, err := s.own.cluster.Create(&unstructured.Unstructured{Object: obj})
	if err != nil {
		return nil
	}
	stored := allocate(result.Object.(*unstructured.Unstructured).Object)
	if status, ok := obj["status"].(object); ok {
		maps.Copy(stored["status"].(object), status)
	}
	return stored
}

// generated returns a valid object of a kind, or of "any", in the current namespace. It is nil if there is none.
func (s *clusterSource) generated(name string) object {
	kinds := slices.DeleteFunc(slices.Clone(s.kinds), func(kind schema.GroupVersionKind) bool {
		return kind.Kind != name && name != "any" || !storable(kind) || kind.Kind == "Service" // a dry run does not check its node ports
	})
	if len(kinds) == 0 {
		return nil
	}
	kind := kinds[s.Intn(len(kinds))]
	obj, err := s.own.Valid(kind)
	if s.results.noteSearch(kind, err); err != nil {
		return nil
	}
	if metadata(s.own.store(obj, nil, ""))["namespace"] != nil {
		metadata(obj)["namespace"] = s.words["<ns>"]
	}
	return obj
}
