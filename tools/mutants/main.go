// Mutants plants bugs in real operators and counts those that reconcilelint finds, as docs/mutants.md describes.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"time"
)

type options struct {
	binary             string
	data, clones, work string
	sets, repos        []string
	kinds              []*kind
	id                 string
	seed, each         int
	timeout            time.Duration
	count, verbose     bool
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	o, err := parseFlags(os.Args[1:])
	if err == nil {
		err = run(ctx, o, os.Stdout, os.Stderr)
	}
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "mutants:", err)
		os.Exit(2)
	}
}

func parseFlags(args []string) (options, error) {
	var o options
	flags := flag.NewFlagSet("mutants", flag.ExitOnError)
	cache, _ := os.UserCacheDir()
	flags.StringVar(&o.binary, "linter", "bin/reconcilelint", "the reconcilelint `binary` to score")
	flags.StringVar(&o.data, "data", "test/corpus", "the `folder` of "+projectsFile+" and "+verdictsFile)
	flags.StringVar(&o.clones, "clones", "", "the `folder` of the git clones")
	flags.StringVar(&o.work, "work", filepath.Join(cache, "reconcilelint-corpus"), "the `folder` under which the copies are kept")
	sets := flags.String("set", tuned, "only this `list` of "+tuned+" and "+heldOut)
	repos := flags.String("repo", "", "only repositories whose owner/name contains a word of this `list`")
	kindList := flags.String("kind", strings.Join(kindNames(), ","), "only this `list` of kinds")
	flags.StringVar(&o.id, "id", "", "only the mutant with this `id`, whatever its set; implies -v")
	flags.IntVar(&o.seed, "seed", 1, "the seed of the draw")
	flags.IntVar(&o.each, "n", 5, "how many mutants to draw for each kind and project; 0 takes all")
	flags.DurationVar(&o.timeout, "timeout", 15*time.Minute, "the time limit for one run of the linter")
	flags.BoolVar(&o.count, "count", false, "count all the mutants, and lint nothing")
	flags.BoolVar(&o.verbose, "v", false, "print every mutant in full, not only the survivors")
	if err := flags.Parse(args); err != nil {
		return o, err
	}
	if flags.NArg() > 0 {
		return o, fmt.Errorf("unexpected argument %q", flags.Arg(0))
	}
	if o.each < 0 {
		return o, errors.New("-n must not be negative")
	}
	o.sets, o.repos = strings.Split(*sets, ","), strings.Split(*repos, ",")
	for _, set := range o.sets {
		if err := oneOf("set", set, tuned, heldOut); err != nil {
			return o, err
		}
	}
	if o.id != "" {
		parts := strings.Split(o.id, ":")
		if len(parts) < 5 {
			return o, fmt.Errorf("-id %q is not OWNER/NAME:KIND:FILE:LINE:COLUMN", o.id)
		}
		o.sets, o.repos, *kindList, o.verbose = []string{tuned, heldOut}, parts[:1], parts[1], true
	}
	var err error
	if o.kinds, err = kindsNamed(strings.Split(*kindList, ",")); err != nil {
		return o, err
	}
	if !o.count {
		if o.binary, err = exec.LookPath(o.binary); err != nil {
			return o, fmt.Errorf("-linter: %w", err)
		}
	}
	// The linter and git run in other folders.
	for _, name := range []*string{&o.binary, &o.clones, &o.work} {
		if *name == "" {
			continue
		}
		if *name, err = filepath.Abs(*name); err != nil {
			return o, err
		}
	}
	return o, nil
}
