package store

// A habit is a way in which the server treats the requests for some resources.
// Those of the built-in resources are observed from the newest real server.
type habit int

const (
	// needsVersion refuses an update without a resourceVersion.
	needsVersion habit = 1 << iota
	// createsOnUpdate takes the update of a missing object for a create.
	createsOnUpdate
	// orphans leaves an object's dependents behind, unless a delete says otherwise.
	orphans
	// ownsNothing ignores what a delete says about dependents.
	ownsNothing
)

func (r Resource) has(h habit) bool {
	if r.custom {
		return h == needsVersion
	}
	return habits[r.GroupResource().String()]&h != 0
}
