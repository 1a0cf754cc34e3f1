package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/command/config"
	"github.com/reconcilelint/reconcilelint/internal/command/driver"
	"github.com/reconcilelint/reconcilelint/internal/command/load"
	"github.com/reconcilelint/reconcilelint/internal/command/output"
	"github.com/reconcilelint/reconcilelint/internal/command/wakemap"
	"github.com/reconcilelint/reconcilelint/internal/controller/query"
)

func (a *app) drawMap(ctx context.Context, args []string) (status, error) {
	var format wakemap.Format
	var words []string
	flags := a.newFlags("Usage: reconcilelint map [flags] [packages]\n\nShows each controller, what wakes it, and what was not resolved.\n")
	flags.addTags()
	addFormat(flags, wakemap.Formats, &format)
	flags.Func("controller", "show only the controllers whose name, package or function contains one of these `words`", func(list string) error {
		words = append(words, config.SplitList(list)...)
		return nil
	})
	patterns, err := flags.parse(args)
	if err != nil {
		return failed, err
	}
	settings, err := flags.settings()
	if err != nil {
		return failed, err
	}
	// The rules do not run, but the hints shape the model.
	if _, err := settings.Configure(a.rules); err != nil {
		return failed, err
	}
	request := load.Request{Dir: flags.dir, Tags: flags.tags, Patterns: patterns}
	run, err := a.analyse(ctx, listed(ctx, request), driver.Options{Endings: new(query.EndingsQuestion)})
	if err != nil {
		return failed, err
	}
	printer := &output.Printer{Dir: flags.dir}
	incomplete := a.sayProblems(printer, run)
	found := len(run.Controllers)
	run.Controllers = wakemap.Select(run.Controllers, words)
	if len(run.Controllers) == 0 && len(words) > 0 {
		return failed, fmt.Errorf("-controller %s matches none of the %s found", strings.Join(words, ","), output.Count(found, "controller"))
	}
	if err := format(a.stdout, printer, run); err != nil {
		return failed, err
	}
	a.say(fmt.Sprintf("%d of %s resolved", run.Resolved(), output.Count(len(run.Controllers), "controller")))
	if incomplete {
		return failed, nil
	}
	return clean, nil
}
