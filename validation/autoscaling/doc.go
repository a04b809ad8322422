// Package autoscaling holds the rules of the autoscaling API group.
package autoscaling
