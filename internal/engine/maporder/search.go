package maporder

// search visits all that can be reached from some values, as memory is at one site.
type search struct {
	*activation
	stamp tick
	// path leads to the place at hand, and gates holds those of the stores on the way.
	path  []string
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
	if p.visited == s.stamp {
		return
	}
	p.visited = s.stamp
	if s.visits++; len(p.marks) > 0 {
		s.found(p)
	}
	for _, children := range [][]*place{p.parts, p.members} {
		for _, child := range children {
			if len(s.path) > 0 || s.enters == nil || s.enters(child.name) {
				s.path = append(s.path, child.name)
				s.place(child)
				s.path = s.path[:len(s.path)-1]
			}
		}
	}
	isSet := s.visible(p, func(v *version) {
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

// admits reports whether every store on the way to a mark would follow a change of its order.
func (s *search) admits(m mark) bool {
	for _, g := range s.gates {
		if !g.admits(m) {
			return false
		}
	}
	return true
}

// marksIn returns the marks of all that the values hold.
func (a *activation) marksIn(values ...value) (marks []mark) {
	if !a.hasMarks() {
		return nil
	}
	s := &search{activation: a, stamp: a.now()}
	s.found = func(p *place) {
		for _, m := range p.marks {
			if s.admits(m) {
				marks = addMarks(marks, m)
			}
		}
	}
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
