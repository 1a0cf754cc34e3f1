package rule

import "fmt"

// Precisions has, by RULE/FORM, the model-labelled verdicts on the findings of each form that has any.
// The rows shaped the rules. The corpus tool prints these counts; after a change here, run make docs.
var Precisions = map[string]Precision{
	"awaitchange/deadline":     {Bugs: 1, Judged: 2},
	"awaitchange/object":       {Bugs: 0, Judged: 1},
	"awaitchange/setting":      {Bugs: 1, Judged: 2},
	"cachemutation/read":       {Bugs: 3, Judged: 3},
	"finalizerleak/cluster":    {Bugs: 3, Judged: 3},
	"finalizerleak/external":   {Bugs: 9, Judged: 10},
	"finalizerleak/order":      {Bugs: 3, Judged: 3},
	"forgottenerror/continues": {Bugs: 5, Judged: 7},
	"forgottenerror/firstread": {Bugs: 0, Judged: 1},
	"forgottenerror/forget":    {Bugs: 1, Judged: 1},
	"forgottenerror/oncemore":  {Bugs: 1, Judged: 1},
	"forgottenerror/ownwrite":  {Bugs: 6, Judged: 8},
	"forgottenerror/shadowed":  {Bugs: 1, Judged: 3},
	"forgottenerror/stops":     {Bugs: 3, Judged: 3},
	"hotloop/timestamp":        {Bugs: 0, Judged: 1},
	"loststatus/empty":         {Bugs: 1, Judged: 1},
	"loststatus/idle":          {Bugs: 0, Judged: 2},
	"loststatus/plain":         {Bugs: 0, Judged: 1},
	"missingrbac/events":       {Bugs: 2, Judged: 2},
	"missingrbac/ignored":      {Bugs: 1, Judged: 1},
	"missingrbac/resource":     {Bugs: 2, Judged: 5},
	"missingrbac/sibling":      {Bugs: 0, Judged: 5},
	"missingrbac/verb":         {Bugs: 4, Judged: 4},
	"missingrbac/widespread":   {Bugs: 0, Judged: 23},
	"missingscheme/group":      {Bugs: 1, Judged: 1},
	"queueprotocol/once":       {Bugs: 0, Judged: 1},
	"resultwitherror/backoff":  {Bugs: 3, Judged: 6},
	"retrybudget/failure":      {Bugs: 0, Judged: 1},
	"staleretry/unread":        {Bugs: 7, Judged: 7},
	"stuckfinalizer/notfound":  {Bugs: 5, Judged: 5},
	"tombstone/leaks":          {Bugs: 0, Judged: 1},
	"tombstone/lost":           {Bugs: 2, Judged: 3},
	"unlabeledwatch/owned":     {Bugs: 1, Judged: 3},
	"unlabeledwatch/scarce":    {Bugs: 1, Judged: 2},
	"unlabeledwatch/shared":    {Bugs: 2, Judged: 5},
	"unstableorder/content":    {Bugs: 9, Judged: 10},
	"unstableorder/occasional": {Bugs: 1, Judged: 5},
	"unstableorder/plain":      {Bugs: 11, Judged: 18},
	"unstableorder/returned":   {Bugs: 15, Judged: 35},
	"unstableorder/status":     {Bugs: 3, Judged: 4},
	"unwatchedchild/unwatched": {Bugs: 2, Judged: 5},
}

// Precision counts the bugs among the findings of one form that were judged.
type Precision struct{ Bugs, Judged int }

func (p Precision) String() string {
	if p.Judged == 0 {
		return "not measured"
	}
	return fmt.Sprintf("%d%% (%d of %d)", 100*p.Bugs/p.Judged, p.Bugs, p.Judged)
}

// Precision returns what has been measured of one of the rule's forms.
func (r *Rule) Precision(form string) Precision { return Precisions[Qualified(r.Name, form)] }
