package ir

import "github.com/reconcilelint/reconcilelint/internal/framework"

// SendsEvent reports whether an instruction sends what a channel source takes.
func (f *Func) SendsEvent(reg Reg) bool {
	send := &f.Instrs[reg]
	if send.Op != Send || send.Args[1] == NoReg {
		return false
	}
	sent := f.Instrs[send.Args[1]].Type
	return sent != nil && framework.RoleOf(sent.Name) == framework.ChannelEvent
}
