package check

import (
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/internal/cli/load"
	"github.com/kubevet/kubevet/internal/decode"
)

// A Way is a way to apply a manifest.
type Way string

// The ways to apply.
const (
	BothWays   Way = ""
	ClientSide Way = "client-side"
	ServerSide Way = "server-side"
)

// Applying says how manifests reach the cluster. Its fields are kubectl's flags.
type Applying struct {
	Way            Way
	FieldManager   string
	ForceConflicts bool
}

// send answers as the chosen way to apply would, or as both would.
func (c *Checker) send(cluster *kubevet.Cluster, e *load.Entry, content object, old *oldObject) Answer {
	if metadata, ok := content["metadata"].(object); ok && e.Namespace == "" && c.Namespace != "" {
		metadata["namespace"] = c.Namespace
	}
	if !hasName(e) {
		return c.sendUnnamed(cluster, e, content)
	}
	var s survey
	if !isPlain(e.Node) {
		s = surveyOf(cluster, e.GroupVersionKind(), content)
	}
	if c.Way == ServerSide {
		return c.serverSide(cluster, e, content, old, &s)
	}
	client := c.clientSide(cluster, e, content, old, &s)
	switch {
	case c.Way == ClientSide, client.unsupported(), client.undecodable():
		return client
	case old != nil && len(client.errors) > 0 && !client.onlyTooLarge():
		return client.withoutAnnotation() // a failed upgrade is an error, whatever the other way does
	case client.hasUnknownFields() && c.UnknownFields == kubevet.Strict:
		return client.withoutAnnotation()
	case old == nil && !s.differs && s.bytes < nearStorageLimit && !client.hasUnknownFields():
		return client.withoutAnnotation()
	}
	server, known := c.secondWay(cluster, e, content, old, &s)
	switch {
	case !known && old != nil:
		return client.withoutAnnotation()
	case !known: // a create is much like it
		server = c.create(cluster, e, content)
	}
	if len(client.errors)+len(server.errors) == 0 && s.differs {
		client.serverSide = &server
	}
	return either(client, server)
}

// nearStorageLimit is a size from which managedFields could take an object past etcd's limit.
const nearStorageLimit = 500_000

// sendUnnamed answers as kubectl create would, since an apply needs a name.
func (c *Checker) sendUnnamed(cluster *kubevet.Cluster, e *load.Entry, content object) Answer {
	a := c.create(cluster, e, content)
	if prefix, _, _ := unstructured.NestedString(content, "metadata", "generateName"); prefix != "" && c.Way != BothWays && !a.unsupported() && !a.undecodable() {
		a.Object, a.errors = nil, append(a.errors, &field.Error{Type: field.ErrorTypeForbidden, Field: "metadata.generateName", Origin: "apply.name",
			Detail: string(c.Way) + " apply needs metadata.name; only kubectl create takes a generateName"})
	}
	return a
}

func (c *Checker) create(cluster *kubevet.Cluster, e *load.Entry, content object) Answer {
	return answerOf(cluster.Create(asObject(content), c.call(cluster, e)...))
}

// callWith is [Checker.call] and some more options.
func (c *Checker) callWith(cluster *kubevet.Cluster, e *load.Entry, more ...kubevet.Option) []kubevet.Option {
	return slices.Concat(c.call(cluster, e), more)
}

// secondWay is server-side apply where no flag asks for it. Its verdict is not known past
// a limit of kubevet's, nor behind unknown fields that the user has asked to ignore.
func (c *Checker) secondWay(cluster *kubevet.Cluster, e *load.Entry, content object, old *oldObject, s *survey) (a Answer, known bool) {
	if a = c.serverSide(cluster, e, content, old, s); len(a.errors) == 0 {
		return a, true
	}
	if c.UnknownFields == kubevet.Ignore {
		a.errors = slices.DeleteFunc(a.errors, func(err *field.Error) bool { return err.Origin == decode.UnknownField })
	}
	return a, len(a.errors) > 0 && a.errors[0].Origin != decode.OverLimit
}

// admitBothWays is [Checker.admit] for each way's answer. The ways may store
// different workloads, as with a null limit, and then only one's pods may be refused.
func (c *Checker) admitBothWays(a *Answer, cluster *kubevet.Cluster, e *load.Entry, old *oldObject) {
	c.admit(a, cluster, e)
	if a.oneWay != nil {
		c.admit(&a.oneWay.answer, cluster, e)
	}
	if server := a.serverSide; server != nil && (old == nil || len(a.errors) == 0) {
		c.admit(server, cluster, e)
		*a = either(*a, *server)
	}
}
