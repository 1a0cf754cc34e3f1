package rule

import "fmt"

// Precisions has, by RULE/FORM, the model-labelled verdicts on the findings of each form that has any.
// The corpus tool prints these counts. After a change here, run make docs.
var Precisions = map[string]Precision{
	"awaitchange/deadline":     {Bugs: 3, Judged: 4},
	"awaitchange/empty":        {Bugs: 0, Judged: 3},
	"awaitchange/external":     {Bugs: 0, Judged: 3},
	"awaitchange/implied":      {Bugs: 0, Judged: 5},
	"awaitchange/lapse":        {Bugs: 0, Judged: 2},
	"awaitchange/mirror":       {Bugs: 0, Judged: 3},
	"awaitchange/object":       {Bugs: 18, Judged: 24},
	"awaitchange/onepass":      {Bugs: 0, Judged: 1},
	"awaitchange/setting":      {Bugs: 2, Judged: 11},
	"awaitchange/spent":        {Bugs: 0, Judged: 1},
	"awaitchange/step":         {Bugs: 0, Judged: 1},
	"awaitchange/throttle":     {Bugs: 0, Judged: 1},
	"cachemutation/event":      {Bugs: 0, Judged: 11},
	"cachemutation/read":       {Bugs: 8, Judged: 10},
	"deadwatch/blind":          {Bugs: 0, Judged: 5},
	"deadwatch/creates":        {Bugs: 0, Judged: 1},
	"deadwatch/deletes":        {Bugs: 1, Judged: 1},
	"deadwatch/generation":     {Bugs: 4, Judged: 5},
	"deadwatch/index":          {Bugs: 1, Judged: 1},
	"deadwatch/polled":         {Bugs: 4, Judged: 4},
	"deadwatch/silenced":       {Bugs: 1, Judged: 1},
	"droppedresult/late":       {Bugs: 0, Judged: 4},
	"droppedresult/lost":       {Bugs: 3, Judged: 5},
	"droppedresult/saved":      {Bugs: 0, Judged: 2},
	"finalizerleak/cluster":    {Bugs: 13, Judged: 16},
	"finalizerleak/early":      {Bugs: 1, Judged: 3},
	"finalizerleak/external":   {Bugs: 9, Judged: 12},
	"finalizerleak/firstread":  {Bugs: 1, Judged: 6},
	"finalizerleak/order":      {Bugs: 7, Judged: 7},
	"forgottenerror/continues": {Bugs: 14, Judged: 26},
	"forgottenerror/fallback":  {Bugs: 0, Judged: 1},
	"forgottenerror/final":     {Bugs: 6, Judged: 12},
	"forgottenerror/firstread": {Bugs: 0, Judged: 12},
	"forgottenerror/forget":    {Bugs: 1, Judged: 1},
	"forgottenerror/leftover":  {Bugs: 3, Judged: 6},
	"forgottenerror/oncemore":  {Bugs: 6, Judged: 8},
	"forgottenerror/ownwrite":  {Bugs: 45, Judged: 58},
	"forgottenerror/polled":    {Bugs: 2, Judged: 5},
	"forgottenerror/shadowed":  {Bugs: 2, Judged: 2},
	"forgottenerror/stops":     {Bugs: 10, Judged: 17},
	"forgottenerror/uncreated": {Bugs: 4, Judged: 4},
	"hotloop/delay":            {Bugs: 1, Judged: 1},
	"hotloop/timestamp":        {Bugs: 1, Judged: 4},
	"loststatus/absent":        {Bugs: 5, Judged: 6},
	"loststatus/departing":     {Bugs: 0, Judged: 1},
	"loststatus/empty":         {Bugs: 2, Judged: 2},
	"loststatus/idle":          {Bugs: 0, Judged: 2},
	"loststatus/overwritten":   {Bugs: 1, Judged: 2},
	"loststatus/plain":         {Bugs: 5, Judged: 6},
	"loststatus/spec":          {Bugs: 0, Judged: 2},
	"loststatus/unsaved":       {Bugs: 5, Judged: 10},
	"missingrbac/events":       {Bugs: 2, Judged: 2},
	"missingrbac/finalizers":   {Bugs: 12, Judged: 14},
	"missingrbac/resource":     {Bugs: 9, Judged: 15},
	"missingrbac/verb":         {Bugs: 5, Judged: 9},
	"missingrbac/widespread":   {Bugs: 14, Judged: 29},
	"missingscheme/group":      {Bugs: 0, Judged: 1},
	"queueprotocol/once":       {Bugs: 0, Judged: 1},
	"queueprotocol/reset":      {Bugs: 0, Judged: 1},
	"resultwitherror/backoff":  {Bugs: 45, Judged: 53},
	"resultwitherror/shared":   {Bugs: 5, Judged: 14},
	"retrybudget/failure":      {Bugs: 0, Judged: 2},
	"retrybudget/gone":         {Bugs: 10, Judged: 11},
	"retrybudget/waiting":      {Bugs: 7, Judged: 17},
	"selectormismatch/cache":   {Bugs: 0, Judged: 1},
	"staleretry/misread":       {Bugs: 1, Judged: 1},
	"staleretry/unread":        {Bugs: 11, Judged: 13},
	"stuckfinalizer/deleted":   {Bugs: 1, Judged: 1},
	"stuckfinalizer/gate":      {Bugs: 0, Judged: 1},
	"stuckfinalizer/kept":      {Bugs: 0, Judged: 1},
	"stuckfinalizer/notfound":  {Bugs: 7, Judged: 9},
	"stuckfinalizer/readded":   {Bugs: 8, Judged: 15},
	"stuckfinalizer/unsaved":   {Bugs: 4, Judged: 5},
	"tombstone/leaks":          {Bugs: 0, Judged: 1},
	"tombstone/lost":           {Bugs: 10, Judged: 14},
	"tombstone/panics":         {Bugs: 4, Judged: 4},
	"unlabeledwatch/omitted":   {Bugs: 6, Judged: 7},
	"unlabeledwatch/owned":     {Bugs: 47, Judged: 58},
	"unlabeledwatch/picked":    {Bugs: 6, Judged: 10},
	"unlabeledwatch/read":      {Bugs: 8, Judged: 8},
	"unlabeledwatch/scarce":    {Bugs: 13, Judged: 37},
	"unlabeledwatch/shared":    {Bugs: 30, Judged: 54},
	"unstableorder/content":    {Bugs: 8, Judged: 8},
	"unstableorder/hash":       {Bugs: 1, Judged: 1},
	"unstableorder/occasional": {Bugs: 1, Judged: 6},
	"unstableorder/plain":      {Bugs: 12, Judged: 23},
	"unstableorder/returned":   {Bugs: 7, Judged: 20},
	"unstableorder/status":     {Bugs: 0, Judged: 2},
	"unwatchedchild/input":     {Bugs: 29, Judged: 100},
	"unwatchedchild/owner":     {Bugs: 5, Judged: 5},
	"unwatchedchild/request":   {Bugs: 0, Judged: 2},
	"unwatchedchild/unowned":   {Bugs: 19, Judged: 26},
	"unwatchedchild/unwatched": {Bugs: 35, Judged: 43},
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
