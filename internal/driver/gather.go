package driver

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/outcome"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

// gather joins the results of the packages and adds what only the whole module shows.
func (r *run) gather() *outcome.Run {
	all := &outcome.Run{Problems: r.loadProblems(), WholeModule: r.graph.WholeModule, NestedModules: r.graph.NestedModules}
	var facts []*model.Fact
	for _, u := range r.units {
		all.Problems = append(all.Problems, u.result.Problems...)
		if u.Root && u.FirstParty && !u.result.Linted {
			all.WholeModule = false
		}
		if u.Root && u.result.Linted {
			all.Linted = append(all.Linted, u.Path)
			all.Findings = append(all.Findings, u.result.Findings...)
			if u.fact != nil {
				facts = append(facts, u.fact)
			}
		}
	}
	all.Controllers = model.Survey(facts)
	for _, analyzer := range r.Rules {
		if definition := rule.Of(analyzer); all.WholeModule && definition.CheckModule != nil {
			for _, finding := range definition.CheckModule(facts, analyzer.Flags.Lookup("strict").Value.String() == "true") {
				all.Findings = append(all.Findings, newFinding(definition, "", finding))
			}
		}
	}
	slices.SortFunc(all.Findings, outcome.Finding.Compare)
	return all
}

func (r *run) loadProblems() []outcome.Problem {
	var problems []outcome.Problem
	for _, pattern := range r.graph.Unmatched {
		problems = append(problems, outcome.Problem{Package: pattern, Message: "the pattern matches no package"})
	}
	blocked := map[*unit][]string{}
	for _, u := range r.units {
		if u.blocked {
			blocked[u.flaw] = append(blocked[u.flaw], u.Path)
		}
	}
	for _, u := range r.units {
		message := u.Error
		if message == "" && u.failure != nil {
			message = u.failure.Error()
		}
		if message != "" {
			problems = append(problems, outcome.Problem{Package: u.Path, Message: message, Blocked: blocked[u]})
		}
	}
	return problems
}
