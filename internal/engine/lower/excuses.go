package lower

import (
	"go/ast"
	"go/token"
	"regexp"
	"slices"
	"sort"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/source"
)

// excuse matches the ways in which authors say that they put up with a failure on purpose.
// Wording can only silence a finding; it is never evidence for one.
var excuse = regexp.MustCompile(`best.?effort|non.?(fatal|critical|blocking)|(not|n't) (a |be )?(fatal|critical)|` +
	`(not|n't|never) (want to |need to )?(fail|block|return (an |the |this )?err)|ignor(e|ing) (\w+ ){0,2}(err|fail)|, ignoring|is ignored|` +
	`anyway|continu(e|ing) (with|even|on|to|\w+ing\b)|proceed(ing)? with|(just|only) (log|warn)|` +
	`(log|show|print|report) (\w+ ){0,3}(and|but) (\w+ )?(continue|move|proceed|carry)|fall(ing)? ?back|terminal (condition|state|failure)|nolint:.*(nilerr|errcheck)`)

// waiver matches the ways in which authors say that they want no further pass. It counts only above
// a call whose result is discarded: beside a dropped error the same words are often the mistake.
var waiver = regexp.MustCompile(`no need to (re-?(en)?queue|retry)|no (requeue|retry) (is )?(needed|required)|` +
	`requeu\w+ (is )?not (needed|handled|required)|(do not|don't) (need to )?wait for`)

func isWaiver(group *ast.CommentGroup) bool {
	text := strings.ToLower(group.Text())
	return (strings.Contains(text, "no") || strings.Contains(text, "n't")) && waiver.MatchString(text)
}

// stems holds a word of each alternative, to spare most text the slow match.
var stems = strings.Fields("effort fatal critical block fail err anyway continu proceed log warn back ignor move carry terminal")

// IsExcuse reports whether text says anywhere that a failure is put up with on purpose.
func IsExcuse(text string) bool {
	text = strings.ToLower(text)
	return slices.ContainsFunc(stems, func(stem string) bool { return strings.Contains(text, stem) }) && excuse.MatchString(text)
}

// excusedCalls lists the calls whose statement, or the test of their error that follows it,
// has such words in a comment or a message.
func excusedCalls(fset *token.FileSet, file *ast.File) []*ast.CallExpr {
	var excuses, waivers []ast.Node
	for _, group := range file.Comments {
		if slices.ContainsFunc(group.List, func(comment *ast.Comment) bool { return IsExcuse(comment.Text) }) {
			excuses = append(excuses, group)
		} else if isWaiver(group) {
			waivers = append(waivers, group)
		}
	}
	line := func(pos token.Pos) int { return fset.PositionFor(pos, false).Line }
	commented := func(first, last ast.Node) bool {
		i := sort.Search(len(excuses), func(i int) bool { return line(excuses[i].End()) >= line(first.Pos())-1 })
		return i < len(excuses) && line(excuses[i].Pos()) <= line(last.End())
	}
	waived := func(statement ast.Stmt) bool {
		if test, ok := statement.(*ast.IfStmt); ok {
			statement = test.Init
		}
		assignment, ok := statement.(*ast.AssignStmt)
		return ok && blanks(assignment.Lhs) != 0 &&
			slices.ContainsFunc(waivers, func(comment ast.Node) bool { return line(comment.End()) == line(statement.Pos())-1 })
	}
	var calls []*ast.CallExpr
	ast.Inspect(file, func(node ast.Node) bool {
		statements := source.Statements(node)
		for i, statement := range statements {
			call, test := callAndTest(statement, statements[i+1:])
			switch {
			case call == nil:
			case waived(statement), test == nil && commented(statement, call), test != nil && (commented(statement, test.Body) || isWorded(test.Body)):
				calls = append(calls, call)
			}
		}
		return true
	})
	return calls
}

// callAndTest returns the call that a statement makes, and the if statement that looks at its result.
func callAndTest(statement ast.Stmt, rest []ast.Stmt) (call *ast.CallExpr, test *ast.IfStmt) {
	if test, _ = statement.(*ast.IfStmt); test != nil {
		statement = test.Init
	} else if len(rest) > 0 {
		if next, ok := rest[0].(*ast.IfStmt); ok && next.Init == nil {
			test = next
		}
	}
	switch statement := statement.(type) {
	case *ast.AssignStmt:
		call, _ = statement.Rhs[0].(*ast.CallExpr)
	case *ast.ExprStmt:
		call, _ = statement.X.(*ast.CallExpr)
		test = nil
	}
	return call, test
}

// isWorded reports whether a message directly in a block excuses the failure.
func isWorded(block *ast.BlockStmt) bool {
	return slices.ContainsFunc(block.List, func(statement ast.Stmt) bool {
		expression, ok := statement.(*ast.ExprStmt)
		if !ok {
			return false
		}
		call, ok := expression.X.(*ast.CallExpr)
		return ok && slices.ContainsFunc(call.Args, func(arg ast.Expr) bool {
			literal, ok := arg.(*ast.BasicLit)
			return ok && IsExcuse(literal.Value)
		})
	})
}
