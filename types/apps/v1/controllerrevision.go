package v1

import appsv1 "k8s.io/api/apps/v1"

// ControllerRevision is a snapshot that a controller keeps. It has no defaults.
type ControllerRevision = appsv1.ControllerRevision
