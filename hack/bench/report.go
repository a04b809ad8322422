package main

import (
	"fmt"
	"math"
	"os"
	"regexp"
	"runtime"
	"strings"
)

// A report is two Markdown tables: the ratios that have a goal, and the times behind them.
type report struct{ goals, times []string }

func row(cells ...string) string { return "| " + strings.Join(cells, " | ") + " |\n" }

func times(ratio float64) string { return fmt.Sprintf("%.3g×", ratio) }

func (r *report) atLeast(what string, ratio, goal float64) {
	r.goals = append(r.goals, row(what, times(ratio), "at least "+times(goal), verdict(ratio >= goal, ratio, goal)))
}

func (r *report) atMost(what string, ratio, goal float64) {
	r.goals = append(r.goals, row(what, times(ratio), "at most "+times(goal), verdict(ratio <= goal, ratio, goal)))
}

func (r *report) none(what string, count float64) {
	met := "yes"
	if count > 0 {
		met = "no"
	}
	r.goals = append(r.goals, row(what, fmt.Sprint(count), "none", met))
}

func verdict(met bool, ratio, goal float64) string {
	if met {
		return "yes"
	}
	return fmt.Sprintf("no, by %.0f%%", math.Ceil(100*math.Abs(ratio-goal)/goal))
}

func (r *report) addTimes(what string, ours, peer cost, memory string) {
	r.times = append(r.times, row(what, duration(ours.seconds), duration(peer.seconds), times(peer.seconds/ours.seconds), memory))
}

func duration(seconds float64) string {
	switch {
	case seconds < 0.9995e-3:
		return fmt.Sprintf("%.3g µs", seconds*1e6)
	case seconds < 0.9995:
		return fmt.Sprintf("%.3g ms", seconds*1e3)
	}
	return fmt.Sprintf("%.3g s", seconds)
}

func (r *report) String() string {
	clock := "Wall"
	if *cpuTime {
		clock = "CPU"
	}
	return fmt.Sprintf("%s time on %d CPUs (%s), %s/%s, %s.\n\n", clock, runtime.NumCPU(), processor(), runtime.GOOS, runtime.GOARCH, runtime.Version()) +
		row("Figure", "Measured", "Goal", "Met") + "|---|--:|---|---|\n" + strings.Join(r.goals, "") + "\n" +
		row("Work", "kubevet", "Peer", "Ratio", "Memory") + "|---|--:|--:|--:|---|\n" + strings.Join(r.times, "")
}

func processor() string {
	info, _ := os.ReadFile("/proc/cpuinfo") // only Linux has it
	if match := regexp.MustCompile(`model name\s*: (.*)`).FindSubmatch(info); match != nil {
		return string(match[1])
	}
	return "model unknown"
}

// pasteInto returns a page with the report in place of the one that it holds.
func (r *report) pasteInto(page string) (string, error) {
	const begin, end = "<!-- begin results -->\n", "<!-- end results -->\n"
	before, rest, _ := strings.Cut(page, begin)
	_, after, found := strings.Cut(rest, end)
	if !found {
		return "", fmt.Errorf("the page lacks the lines %q and %q", begin, end)
	}
	return before + begin + r.String() + end + after, nil
}
