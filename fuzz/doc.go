// Package fuzz makes test input for code that handles Kubernetes objects.
//
// A [Generator] makes objects that a given cluster accepts, valid updates and
// statuses for them, and near misses. It follows a seed or a fuzzer's bytes:
//
//	g := fuzz.NewGenerator(cluster, seed)
//	deployment, err := fuzz.Valid[appsv1.Deployment](g)
//	nearMiss, err := g.Mutate(deployment)
package fuzz
