// Package autoscaling holds the strategies of the autoscaling API group.
package autoscaling
