package rule

import "fmt"

// Precisions has, by RULE/FORM, the model-labelled verdicts on the findings of each form that has any.
// The corpus tool prints these counts, and docs/accuracy.md says what is added to them. After a change here, run make docs.
var Precisions = map[string]Precision{
	"awaitchange/deadline":     {Bugs: 2, Judged: 3},
	"awaitchange/empty":        {Bugs: 0, Judged: 3},
	"awaitchange/implied":      {Bugs: 0, Judged: 5},
	"awaitchange/lapse":        {Bugs: 0, Judged: 4},
	"awaitchange/mirror":       {Bugs: 0, Judged: 3},
	"awaitchange/object":       {Bugs: 16, Judged: 21},
	"awaitchange/setting":      {Bugs: 2, Judged: 11},
	"awaitchange/spent":        {Bugs: 0, Judged: 1},
	"awaitchange/step":         {Bugs: 0, Judged: 1},
	"awaitchange/throttle":     {Bugs: 0, Judged: 1},
	"cachemutation/event":      {Bugs: 0, Judged: 24},
	"cachemutation/read":       {Bugs: 8, Judged: 10},
	"deadwatch/blind":          {Bugs: 0, Judged: 2},
	"deadwatch/creates":        {Bugs: 0, Judged: 1},
	"deadwatch/deletes":        {Bugs: 1, Judged: 1},
	"deadwatch/generation":     {Bugs: 4, Judged: 4},
	"deadwatch/polled":         {Bugs: 4, Judged: 4},
	"droppedresult/late":       {Bugs: 0, Judged: 3},
	"droppedresult/lost":       {Bugs: 1, Judged: 3},
	"droppedresult/saved":      {Bugs: 0, Judged: 2},
	"finalizerleak/cluster":    {Bugs: 10, Judged: 19},
	"finalizerleak/external":   {Bugs: 9, Judged: 14},
	"finalizerleak/firstread":  {Bugs: 1, Judged: 6},
	"finalizerleak/order":      {Bugs: 5, Judged: 5},
	"forgottenerror/continues": {Bugs: 13, Judged: 31},
	"forgottenerror/fallback":  {Bugs: 0, Judged: 1},
	"forgottenerror/firstread": {Bugs: 0, Judged: 10},
	"forgottenerror/forget":    {Bugs: 1, Judged: 1},
	"forgottenerror/leftover":  {Bugs: 0, Judged: 2},
	"forgottenerror/oncemore":  {Bugs: 5, Judged: 7},
	"forgottenerror/ownwrite":  {Bugs: 43, Judged: 56},
	"forgottenerror/polled":    {Bugs: 2, Judged: 5},
	"forgottenerror/shadowed":  {Bugs: 2, Judged: 2},
	"forgottenerror/stops":     {Bugs: 9, Judged: 18},
	"forgottenerror/uncreated": {Bugs: 5, Judged: 5},
	"hotloop/delay":            {Bugs: 1, Judged: 1},
	"hotloop/timestamp":        {Bugs: 0, Judged: 2},
	"loststatus/absent":        {Bugs: 5, Judged: 6},
	"loststatus/departing":     {Bugs: 0, Judged: 1},
	"loststatus/empty":         {Bugs: 2, Judged: 2},
	"loststatus/idle":          {Bugs: 0, Judged: 2},
	"loststatus/overwritten":   {Bugs: 1, Judged: 2},
	"loststatus/plain":         {Bugs: 5, Judged: 9},
	"loststatus/unsaved":       {Bugs: 5, Judged: 7},
	"missingrbac/events":       {Bugs: 2, Judged: 3},
	"missingrbac/finalizers":   {Bugs: 8, Judged: 11},
	"missingrbac/ignored":      {Bugs: 1, Judged: 1},
	"missingrbac/resource":     {Bugs: 9, Judged: 19},
	"missingrbac/sibling":      {Bugs: 0, Judged: 10},
	"missingrbac/verb":         {Bugs: 9, Judged: 11},
	"missingrbac/widespread":   {Bugs: 14, Judged: 67},
	"missingscheme/group":      {Bugs: 1, Judged: 1},
	"queueprotocol/once":       {Bugs: 0, Judged: 1},
	"queueprotocol/reset":      {Bugs: 0, Judged: 1},
	"resultwitherror/backoff":  {Bugs: 43, Judged: 50},
	"resultwitherror/shared":   {Bugs: 5, Judged: 14},
	"retrybudget/failure":      {Bugs: 0, Judged: 2},
	"retrybudget/waiting":      {Bugs: 7, Judged: 14},
	"staleretry/misread":       {Bugs: 1, Judged: 1},
	"staleretry/unread":        {Bugs: 15, Judged: 17},
	"stuckfinalizer/deleted":   {Bugs: 1, Judged: 1},
	"stuckfinalizer/gate":      {Bugs: 0, Judged: 1},
	"stuckfinalizer/kept":      {Bugs: 0, Judged: 1},
	"stuckfinalizer/notfound":  {Bugs: 6, Judged: 7},
	"stuckfinalizer/readded":   {Bugs: 8, Judged: 14},
	"tombstone/leaks":          {Bugs: 0, Judged: 1},
	"tombstone/lost":           {Bugs: 10, Judged: 11},
	"tombstone/panics":         {Bugs: 4, Judged: 4},
	"unlabeledwatch/omitted":   {Bugs: 0, Judged: 1},
	"unlabeledwatch/owned":     {Bugs: 39, Judged: 48},
	"unlabeledwatch/picked":    {Bugs: 6, Judged: 8},
	"unlabeledwatch/read":      {Bugs: 6, Judged: 6},
	"unlabeledwatch/scarce":    {Bugs: 9, Judged: 23},
	"unlabeledwatch/shared":    {Bugs: 25, Judged: 48},
	"unstableorder/content":    {Bugs: 13, Judged: 15},
	"unstableorder/hash":       {Bugs: 1, Judged: 1},
	"unstableorder/occasional": {Bugs: 2, Judged: 10},
	"unstableorder/plain":      {Bugs: 23, Judged: 40},
	"unstableorder/returned":   {Bugs: 21, Judged: 54},
	"unstableorder/status":     {Bugs: 3, Judged: 5},
	"unwatchedchild/input":     {Bugs: 22, Judged: 79},
	"unwatchedchild/owner":     {Bugs: 4, Judged: 4},
	"unwatchedchild/request":   {Bugs: 0, Judged: 1},
	"unwatchedchild/unowned":   {Bugs: 16, Judged: 17},
	"unwatchedchild/unwatched": {Bugs: 29, Judged: 38},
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
