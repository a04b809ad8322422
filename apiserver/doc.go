// Package apiserver plugs strategies and feature gates into a server that is
// built on k8s.io/apiserver.
//
//   - A [Component] adds the gates to the host's registry, and reads their values
//     back once --feature-gates and --emulated-version are parsed.
//   - [Register] gives a scheme a kind's internal version, defaults and conversions.
//   - [NewStrategy] turns a [strategy.Strategy], built in or your own, into the
//     create, update and delete strategies of a generic registry store.
//   - [Strategy.NewStore] and [NewSubresource] make the storage to serve.
//
// The package keeps no process-wide state. The examples module has a whole server.
package apiserver
