package godot

import (
	"bytes"
	"fmt"
	"strings"
)

// script is GDScript that is being written.
type script struct {
	bytes.Buffer
	depth  int
	locals int
}

func (s *script) line(format string, args ...any) {
	s.WriteString(strings.Repeat("\t", s.depth))
	fmt.Fprintf(s, format+"\n", args...)
}

func (s *script) blank() { s.WriteString("\n") }

func (s *script) doc(text string) {
	if text != "" {
		s.line("## %s", text)
	}
}

// block writes a line that ends in a colon, and what body writes under it.
func (s *script) block(head string, body func()) {
	s.line("%s:", head)
	s.depth++
	before := s.Len()
	body()
	if s.Len() == before {
		s.line("pass")
	}
	s.depth--
}

// define is block for a function or a class.
func (s *script) define(doc, head string, body func()) {
	s.blank()
	if s.depth == 0 {
		s.blank()
	}
	s.locals = 0
	s.doc(doc)
	s.block(head, body)
}

// local returns a new variable's name. No member is like it, since none of the game's starts with an underscore.
func (s *script) local(stem string) string {
	s.locals++
	return fmt.Sprintf("_%s%d", stem, s.locals)
}
