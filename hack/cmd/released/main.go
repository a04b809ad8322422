// Command released holds the working tree to the manual of a released commit.
// hack/apidiff.sh runs it, in the root of the working tree, with that commit's files in DIR.
//
//	released names DIR < BREAKS  fails if one of apidiff's breaks is of a name that the manual shows
//	released examples DIR        runs the commit's Example functions against the working tree
package main

import (
	"errors"
	"log"
	"os"
)

const module = "github.com/kubevet/kubevet"

func main() {
	log.SetFlags(0)
	if err := run(os.Args[1:]); err != nil {
		log.Fatal("released: ", err)
	}
}

func run(args []string) error {
	if len(args) != 2 || args[0] != "names" && args[0] != "examples" {
		return errors.New("usage: released names|examples DIR")
	}
	base := args[1]
	packages, err := examplePackages(base)
	if err != nil {
		return err
	}
	if args[0] == "examples" {
		return runExamples(base, packages)
	}
	shown, err := shownCode(base, packages)
	if err != nil {
		return err
	}
	return judgeBreaks(os.Stdin, os.Stdout, shown)
}
