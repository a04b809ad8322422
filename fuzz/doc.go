// Package fuzz makes test input for code that handles Kubernetes objects.
//
// [CheckScheme] checks that the types of a scheme, your own included, encode,
// convert, copy and default soundly:
//
//	fuzz.CheckScheme(t, scheme)
//
// [NewFiller] fills an object of any type, and seldom makes a valid one.
//
// A [Generator] makes objects that a given cluster accepts, of built-in kinds, of your
// own and of custom resources, valid updates and statuses for them, and near misses:
//
//	g := fuzz.NewGenerator(cluster, seed)
//	deployment, err := fuzz.Valid[appsv1.Deployment](g)
//	nearMiss, err := g.Mutate(deployment)
//
// Each follows a seed, or a fuzzer's bytes: see [FromBytes], [NewFillerFromBytes]
// and [NewGeneratorFromBytes], and for go-fuzz [FuzzScheme].
package fuzz
