package ir

import (
	"strconv"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/framework"
)

// This file lists the fields that a unit's encoding holds. A test fails if one is missing.

func (c *coder) unit(u *Unit) {
	c.text(&u.Path)
	number(c, &u.Hops)
	list(c, &u.Funcs, func(fn **Func) { optional(c, fn, c.function) })
	list(c, &u.Decls, func(decl **Decl) { optional(c, decl, c.decl) })
	list(c, &u.Hints, func(hint *NamedHint) {
		c.text(&hint.Func)
		number(c, &hint.Hint)
	})
	c.texts(&u.Aliased)
	c.texts(&u.ForeignStatusKinds)
	c.flags(&u.IsForeign)
}

func (c *coder) function(f *Func) {
	for _, s := range []*string{&f.ID, &f.Name, &f.Package, &f.At.File, &f.Receiver} {
		c.text(s)
	}
	c.firstLine = f.At.Line
	line(c, &f.At.Line)
	incidental(c, &f.At.Column)
	c.texts(&f.TypeParams)
	c.typeList(&f.Params)
	c.typeList(&f.Results)
	number(c, &f.Entry.Framework)
	number(c, &f.Hints)
	number(c, &f.Traits)
	incidental(c, &f.Weight)
	c.flags(&f.Exported, &f.Anonymous, &f.Synthetic, &f.Shuffles, &f.Entry.TakesObject, &f.Entry.Deleting, &f.Entry.RevertsStatus)
	list(c, &f.Instrs, c.instr)
	list(c, &f.Blocks, c.block)
}

func (c *coder) block(b *Block) {
	number(c, &b.Start)
	number(c, &b.End)
	numbers(c, &b.Succs)
	numbers(c, &b.Preds)
	number(c, &b.Dominator)
	c.flags(&b.InLoop)
}

func (c *coder) instr(i *Instr) {
	number(c, &i.Op)
	c.typ(&i.Type)
	c.typ(&i.Owner)
	numbers(c, &i.Args)
	c.text(&i.Name)
	number(c, &i.Index)
	line(c, &i.Line)
	incidental(c, &i.Column)
	optional(c, &i.Call, c.call)
}

func (c *coder) call(call *Call) {
	number(c, &call.Dispatch)
	c.meaning(&call.Meaning)
	number(c, &call.Order)
	number(c, &call.Hints)
	c.text(&call.Func)
	c.text(&call.Name)
	number(c, &call.Value)
	c.typ(&call.Interface)
	c.typeList(&call.TypeArgs)
	c.typeList(&call.Results)
	number(c, &call.Blank)
}

func (c *coder) meaning(m *framework.Meaning) {
	number(c, &m.Op)
	number(c, &m.Role)
	number(c, &m.Traits)
	number(c, &m.Arg)
	number(c, &m.Key)
	c.text(&m.Detail)
	c.text((*string)(&m.Kind))
}

func (c *coder) typeFields(t *Type) {
	c.text(&t.Name)
	c.typeList(&t.Args)
	number(c, &t.Shape)
	number(c, &t.Class)
	c.text((*string)(&t.Kind))
	c.text((*string)(&t.Serves))
	c.flags(&t.List, &t.Queue)
	c.texts(&t.Methods)
}

// key is equal for equal types.
func (t *Type) key() string {
	if t == nil {
		return ""
	}
	var key strings.Builder
	key.Write([]byte{byte(t.Shape), byte(t.Class)})
	for _, part := range append([]string{t.Name, string(t.Kind), strconv.FormatBool(t.List), strconv.FormatBool(t.Queue)}, t.Methods...) {
		key.WriteString(part)
		key.WriteByte(' ')
	}
	for _, arg := range t.Args {
		key.WriteString("[" + arg.key() + "]")
	}
	return key.String()
}

func (c *coder) decl(d *Decl) {
	c.typ(&d.Type)
	list(c, &d.Informers, func(field *InformerField) {
		c.text(&field.Name)
		c.text((*string)(&field.Kind))
	})
	list(c, &d.Methods, func(method *Method) {
		c.text(&method.Name)
		c.text(&method.Func)
	})
	c.texts(&d.Keys)
	list(c, &d.Embedded, func(field *Embedded) {
		c.text(&field.Field)
		c.typ(&field.Type)
	})
	c.texts(&d.Mentions)
	list(c, &d.Defaults, func(field *FieldDefault) {
		c.text(&field.Name)
		c.text(&field.Text)
	})
	c.flags(&d.HoldsDelay)
	c.texts(&d.Markers)
}
