package maporder

import "slices"

// search visits all that can be reached from some values, as memory is at one site.
type search struct {
	*activation
	stamp tick
	// path leads to the place at hand, and gates holds those of the stores on the way.
	path  []*place
	gates []gate
	// enters may keep the search out of a part of the outermost place.
	enters func(part string) bool
	found  func(*place)
}

func (s *search) value(v value) {
	for _, p := range v.places {
		s.place(p)
	}
}

func (s *search) place(p *place) {
	if p.visited == s.stamp || !s.reachesMark(p) {
		return
	}
	p.visited = s.stamp
	if s.visits++; len(p.marks) > 0 {
		s.found(p)
	}
	for _, children := range [][]*place{p.parts, p.members} {
		for _, child := range children {
			if len(s.path) > 0 || s.enters == nil || s.enters(child.name) {
				s.path = append(s.path, child)
				s.place(child)
				s.path = s.path[:len(s.path)-1]
			}
		}
	}
	isSet := s.visible(p, func(v *version) {
		// A path that no mark gets past must not use up the visit to what lies behind it.
		if v.gate.isOnce || v.gate.isShut {
			return
		}
		s.gates = append(s.gates, v.gate)
		s.value(v.value)
		s.gates = s.gates[:len(s.gates)-1]
	})
	if !isSet && p.initial != nil {
		s.place(p.initial)
	}
	if p.closure != nil {
		for _, free := range p.closure.free {
			s.value(free)
		}
	}
}

// admitted returns the marks of a place that get past every store on the way to it.
func (s *search) admitted(p *place) (marks []mark) {
	for _, m := range p.marks {
		if !slices.ContainsFunc(s.gates, func(g gate) bool { return !g.admits(m) }) {
			m.isOccasional = m.isOccasional || slices.ContainsFunc(s.gates, func(g gate) bool { return !g.opensFor(m) })
			m.isInField = m.isInField || slices.ContainsFunc(s.path, (*place).isNamed)
			marks = append(marks, m)
		}
	}
	return marks
}

// mayHoldMarks is a quick test that comes before any search. It takes no heed of the order of stores.
func (w *walk) mayHoldMarks(values ...value) bool {
	return w.hasMarks() && slices.ContainsFunc(values, w.valueReachesMark)
}

func (w *walk) valueReachesMark(v value) bool { return slices.ContainsFunc(v.places, w.reachesMark) }

func (w *walk) reachesMark(p *place) bool {
	if p == nil || p.cleanAt == w.epoch {
		return false
	}
	// Setting it first ends cycles.
	p.cleanAt = w.epoch
	w.visits++
	reaches := len(p.marks) > 0 || slices.ContainsFunc(p.parts, w.reachesMark) || slices.ContainsFunc(p.members, w.reachesMark) ||
		w.reachesMark(p.initial) || p.closure != nil && slices.ContainsFunc(p.closure.free, w.valueReachesMark)
	for i := len(p.versions) - 1; i >= 0 && !reaches; i-- {
		reaches = w.valueReachesMark(p.versions[i].value)
	}
	if reaches {
		p.cleanAt = 0
	}
	return reaches
}

// marksIn returns the marks of all that the values hold.
func (a *activation) marksIn(values ...value) (marks []mark) {
	if !a.mayHoldMarks(values...) {
		return nil
	}
	s := &search{activation: a, stamp: a.now()}
	s.found = func(p *place) { marks = addMarks(marks, s.admitted(p)...) }
	for _, v := range values {
		s.value(v)
	}
	return marks
}

// forget drops the marks of all that the values hold.
func (a *activation) forget(values ...value) {
	s := &search{activation: a, stamp: a.now(), found: func(p *place) { p.marks = nil }}
	for _, v := range values {
		s.value(v)
	}
}
