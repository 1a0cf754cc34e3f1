package rule

import "fmt"

// Precisions has, by RULE/FORM, the model-labelled verdicts on the findings of each form that has any.
// The corpus tool prints these counts, and docs/accuracy.md says what is added to them. After a change here, run make docs.
var Precisions = map[string]Precision{
	"awaitchange/deadline":     {Bugs: 1, Judged: 2},
	"awaitchange/empty":        {Bugs: 0, Judged: 2},
	"awaitchange/mirror":       {Bugs: 0, Judged: 3},
	"awaitchange/object":       {Bugs: 13, Judged: 22},
	"awaitchange/setting":      {Bugs: 1, Judged: 5},
	"awaitchange/throttle":     {Bugs: 0, Judged: 1},
	"cachemutation/event":      {Bugs: 0, Judged: 11},
	"cachemutation/read":       {Bugs: 3, Judged: 4},
	"deadwatch/deletes":        {Bugs: 1, Judged: 1},
	"deadwatch/generation":     {Bugs: 4, Judged: 4},
	"droppedresult/late":       {Bugs: 0, Judged: 2},
	"droppedresult/lost":       {Bugs: 1, Judged: 4},
	"finalizerleak/cluster":    {Bugs: 7, Judged: 10},
	"finalizerleak/external":   {Bugs: 9, Judged: 15},
	"finalizerleak/order":      {Bugs: 3, Judged: 3},
	"forgottenerror/continues": {Bugs: 14, Judged: 20},
	"forgottenerror/firstread": {Bugs: 0, Judged: 6},
	"forgottenerror/forget":    {Bugs: 1, Judged: 1},
	"forgottenerror/oncemore":  {Bugs: 4, Judged: 9},
	"forgottenerror/ownwrite":  {Bugs: 19, Judged: 23},
	"forgottenerror/shadowed":  {Bugs: 2, Judged: 5},
	"forgottenerror/stops":     {Bugs: 6, Judged: 8},
	"hotloop/delay":            {Bugs: 1, Judged: 1},
	"hotloop/timestamp":        {Bugs: 0, Judged: 1},
	"loststatus/absent":        {Bugs: 0, Judged: 1},
	"loststatus/created":       {Bugs: 0, Judged: 5},
	"loststatus/empty":         {Bugs: 1, Judged: 1},
	"loststatus/idle":          {Bugs: 0, Judged: 2},
	"loststatus/overwritten":   {Bugs: 0, Judged: 2},
	"loststatus/plain":         {Bugs: 2, Judged: 3},
	"loststatus/unsaved":       {Bugs: 2, Judged: 3},
	"missingrbac/events":       {Bugs: 2, Judged: 2},
	"missingrbac/ignored":      {Bugs: 1, Judged: 1},
	"missingrbac/resource":     {Bugs: 2, Judged: 5},
	"missingrbac/sibling":      {Bugs: 0, Judged: 5},
	"missingrbac/verb":         {Bugs: 6, Judged: 6},
	"missingrbac/widespread":   {Bugs: 6, Judged: 36},
	"missingscheme/group":      {Bugs: 1, Judged: 1},
	"queueprotocol/once":       {Bugs: 0, Judged: 1},
	"resultwitherror/backoff":  {Bugs: 16, Judged: 19},
	"resultwitherror/shared":   {Bugs: 0, Judged: 9},
	"retrybudget/failure":      {Bugs: 0, Judged: 2},
	"retrybudget/waiting":      {Bugs: 3, Judged: 22},
	"staleretry/unread":        {Bugs: 11, Judged: 11},
	"stuckfinalizer/gate":      {Bugs: 0, Judged: 1},
	"stuckfinalizer/kept":      {Bugs: 0, Judged: 1},
	"stuckfinalizer/notfound":  {Bugs: 7, Judged: 7},
	"stuckfinalizer/readded":   {Bugs: 1, Judged: 8},
	"tombstone/leaks":          {Bugs: 0, Judged: 1},
	"tombstone/lost":           {Bugs: 7, Judged: 8},
	"tombstone/panics":         {Bugs: 1, Judged: 1},
	"unlabeledwatch/owned":     {Bugs: 17, Judged: 28},
	"unlabeledwatch/picked":    {Bugs: 2, Judged: 4},
	"unlabeledwatch/read":      {Bugs: 3, Judged: 3},
	"unlabeledwatch/scarce":    {Bugs: 4, Judged: 9},
	"unlabeledwatch/shared":    {Bugs: 4, Judged: 13},
	"unstableorder/content":    {Bugs: 10, Judged: 12},
	"unstableorder/occasional": {Bugs: 2, Judged: 8},
	"unstableorder/plain":      {Bugs: 15, Judged: 24},
	"unstableorder/returned":   {Bugs: 15, Judged: 40},
	"unstableorder/status":     {Bugs: 3, Judged: 4},
	"unwatchedchild/unwatched": {Bugs: 15, Judged: 20},
}

// Precision counts the bugs among the findings of one form that were judged.
type Precision struct{ Bugs, Judged int }

// enoughJudged is the fewest findings from which nine in ten can be told.
const enoughJudged = 10

func (p Precision) String() string {
	if p.Judged == 0 {
		return "not measured"
	}
	measured := fmt.Sprintf("%d%% (%d of %d)", 100*p.Bugs/p.Judged, p.Bugs, p.Judged)
	if p.Judged < enoughJudged {
		measured += ", on thin evidence"
	}
	return measured
}

// Precision returns what has been measured of one of the rule's forms.
func (r *Rule) Precision(form string) Precision { return Precisions[Qualified(r.Name, form)] }
