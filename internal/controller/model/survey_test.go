package model_test

import (
	"testing"

	"github.com/reconcilelint/reconcilelint/internal/controller/digest"
	"github.com/reconcilelint/reconcilelint/internal/controller/model"
	"github.com/reconcilelint/reconcilelint/internal/framework"
)

func TestSurveyShowsTheSelectorsOfAnotherPackagesManager(t *testing.T) {
	const job, pod framework.Kind = "k8s.io/api/batch/v1.Job", "k8s.io/api/core/v1.Pod"
	controllers := &model.Fact{Controllers: []digest.Controller{{ID: "widget", Watches: []digest.Watch{{Kind: job}, {Kind: pod}}}}}
	command := &model.Fact{Caches: []digest.Cache{{
		Scopes:  []digest.Scope{{Kind: job, Labels: []digest.Selector{{{Key: "app", Values: []string{"widgets"}}}}, Fields: true}},
		Watches: []digest.Use{{Controller: "widget", Kind: job}, {Controller: "widget", Kind: pod}},
	}}}

	watches := model.Survey([]*model.Fact{controllers, command})[0].Watches
	if watches[0].Selector != "app=widgets, a field selector" || watches[1].Selector != "" {
		t.Errorf("the selectors are %q and %q", watches[0].Selector, watches[1].Selector)
	}
	if changed := controllers.Controllers[0].Watches[0].Selector; changed != "" {
		t.Errorf("the fact itself was given the selector %q", changed)
	}
}
