package main

import (
	"runtime"
	"slices"
	"syscall"
	"time"
)

// A cost is what one run of some work takes.
type cost struct {
	seconds     float64
	allocations float64 // of a function
	peakBytes   float64 // of a command
}

// A probe measures some work once.
type probe func() cost

// compare takes turns between probes, so that what else the machine does falls
// on all alike, and returns the median cost of each.
func compare(rounds int, probes ...probe) []cost {
	samples := make([][]cost, len(probes))
	for range rounds {
		for i, measure := range probes {
			samples[i] = append(samples[i], measure())
		}
	}
	medians := make([]cost, len(probes))
	for i, costs := range samples {
		medians[i] = cost{
			seconds:     median(costs, func(c cost) float64 { return c.seconds }),
			allocations: median(costs, func(c cost) float64 { return c.allocations }),
			peakBytes:   median(costs, func(c cost) float64 { return c.peakBytes }),
		}
	}
	return medians
}

func median(costs []cost, of func(cost) float64) float64 {
	var values []float64
	for _, c := range costs {
		values = append(values, of(c))
	}
	slices.Sort(values)
	return values[len(values)/2]
}

// sampleTime is long enough for a sample to hold several garbage collections.
const sampleTime = 100 * time.Millisecond

// calling returns a probe of a function, which must not fail.
func calling(work func() error) probe {
	repeat := func(n int) time.Duration {
		start := now()
		for range n {
			check(work())
		}
		return now() - start
	}
	repeat(1) // for what is built on first use
	n := 1
	for repeat(n) < sampleTime/10 {
		n *= 2
	}
	n = max(1, int(float64(n)*float64(sampleTime)/float64(repeat(n))))
	return func() cost {
		var before, after runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&before)
		took := repeat(n)
		runtime.ReadMemStats(&after)
		return cost{seconds: took.Seconds() / float64(n), allocations: float64(after.Mallocs-before.Mallocs) / float64(n)}
	}
}

var started = time.Now()

// now reads the clock that the flags choose.
func now() time.Duration {
	if !*cpuTime {
		return time.Since(started)
	}
	var usage syscall.Rusage
	check(syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
