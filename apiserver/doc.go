// Package apiserver plugs kinds, strategies and feature gates into a server that
// is built on k8s.io/apiserver.
//
// [Install] serves some kinds, built in or your own, with one call. A [Component] adds
// their gates to the host's registry, and reads the values back once --feature-gates
// and --emulated-version are parsed. [NewAdmission] gives it admission plugins.
//
// For a store that you set up yourself:
//
//   - [Register] gives a scheme a kind's internal version, defaults and conversions.
//   - [NewStrategy] turns a [strategy.Strategy] into the create, update and delete
//     strategies of a generic registry store.
//   - [Strategy.NewStore] and [NewSubresource] make the storage to serve.
//
// The package keeps no process-wide state. The examples module has a whole server.
package apiserver
