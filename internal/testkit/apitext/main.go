// Command apitext prints the API of packages as Go declarations with no bodies, each package under a line
// "-- PATH --". .ci/compat keeps that text as its baseline, and has apidiff compare it with the code. apidiff's own
// format would be ten times the size, unreadable in a review, and tied to a version of Go.
package main

import (
	"bytes"
	"fmt"
	"go/constant"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"log"
	"maps"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
)

func main() {
	log.SetFlags(0)
	compiled := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		list := exec.Command("go", "list", "-export", "-f={{.Export}}", path)
		list.Stderr = os.Stderr
		file, err := list.Output()
		if err != nil {
			return nil, err
		}
		return os.Open(strings.TrimSpace(string(file)))
	})
	for _, path := range os.Args[1:] {
		pkg, err := compiled.Import(path)
		if err != nil {
			log.Fatal(err)
		}
		p := printer{pkg: pkg, imports: map[string]string{}, declarations: map[string]string{}, seals: map[string]bool{}}
		p.print()
	}
}

type printer struct {
	pkg          *types.Package
	imports      map[string]string // the path for each name
	declarations map[string]string // by name
	seals        map[string]bool   // the unexported methods of interfaces
}

func (p *printer) print() {
	for _, name := range p.pkg.Scope().Names() {
		if t, ok := p.pkg.Scope().Lookup(name).Type().Underlying().(*types.Interface); ok {
			for m := range t.Methods() {
				p.seals[m.Name()] = !m.Exported()
			}
		}
	}
	for _, name := range p.pkg.Scope().Names() {
		if token.IsExported(name) {
			p.need(name)
		}
	}
	fmt.Printf("-- %s --\npackage %s\n", p.pkg.Path(), p.pkg.Name())
	for _, name := range slices.Sorted(maps.Keys(p.imports)) {
		fmt.Printf("import %s %q\n", name, p.imports[name])
	}
	for _, name := range slices.Sorted(maps.Keys(p.declarations)) {
		fmt.Print(p.declarations[name])
	}
}

// own is the qualifier that marks the package's own names, so that the unexported ones among them get declared too.
const own = "§"

var ownName = regexp.MustCompile(own + `\.(\w+)`)

func (p *printer) need(name string) {
	if _, done := p.declarations[name]; done {
		return
	}
	text := p.declare(p.pkg.Scope().Lookup(name))
	p.declarations[name] = ownName.ReplaceAllString(text, "$1")
	for _, found := range ownName.FindAllStringSubmatch(text, -1) {
		p.need(found[1])
	}
}

func (p *printer) qualify(pkg *types.Package) string {
	if pkg.Path() == p.pkg.Path() {
		return own
	}
	if slices.Contains(strings.Split(pkg.Path(), "/"), "internal") && strings.HasPrefix(pkg.Path(), "github.com/tickhall/") {
		log.Fatalf("the API of %s has a type of %s, whose changes nothing would catch; declare it in a public package", p.pkg.Path(), pkg.Path())
	}
	name := pkg.Name()
	for p.imports[name] != "" && p.imports[name] != pkg.Path() {
		name += "_"
	}
	p.imports[name] = pkg.Path()
	return name
}

func (p *printer) text(t types.Type) string { return types.TypeString(t, p.qualify) }

func (p *printer) declare(object types.Object) string {
	name := object.Name()
	switch object := object.(type) {
	case *types.Const:
		value := object.Val().ExactString()
		basic := object.Type().Underlying().(*types.Basic)
		if basic.Info()&types.IsFloat != 0 {
			value = fmt.Sprintf("%s.0 / %s", constant.Num(object.Val()).ExactString(), constant.Denom(object.Val()).ExactString())
		}
		if basic.Info()&types.IsUntyped == 0 {
			name += " " + p.text(object.Type())
		}
		return fmt.Sprintf("const %s = %s\n", name, value)
	case *types.Var:
		return fmt.Sprintf("var %s %s\n", name, p.text(object.Type()))
	case *types.Func:
		return "func " + p.function(object) + "\n"
	}
	if alias, ok := object.Type().(*types.Alias); ok {
		return fmt.Sprintf("type %s%s = %s\n", name, p.parameters(alias.TypeParams()), p.text(alias.Rhs()))
	}
	named := object.Type().(*types.Named)
	var methods []string
	for m := range named.Methods() {
		if m.Exported() || p.seals[m.Name()] {
			methods = append(methods, fmt.Sprintf("func (%s) %s\n", p.text(m.Signature().Recv().Type()), p.method(m)))
		}
	}
	slices.Sort(methods)
	return fmt.Sprintf("type %s%s %s\n%s", name, p.parameters(named.TypeParams()), p.shape(named.Underlying()), strings.Join(methods, ""))
}

func (p *printer) function(f *types.Func) string {
	text := bytes.NewBufferString(f.Name())
	types.WriteSignature(text, f.Signature(), p.qualify)
	return text.String()
}

// method leaves out the signature of one that is unexported, since only its presence concerns a user.
func (p *printer) method(m *types.Func) string {
	if !m.Exported() {
		return m.Name() + "()"
	}
	return p.function(m)
}

func (p *printer) parameters(list *types.TypeParamList) (text string) {
	for t := range list.TypeParams() {
		text += fmt.Sprintf(", %s %s", t.Obj().Name(), p.text(t.Constraint()))
	}
	if text == "" {
		return ""
	}
	return "[" + text[2:] + "]"
}

// promotes reports whether embedding a type may give a struct something that a user can tell.
func (p *printer) promotes(t types.Type) bool {
	if pointer, ok := t.(*types.Pointer); ok {
		t = pointer.Elem()
	}
	for m := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		if m.Obj().Exported() || p.seals[m.Obj().Name()] {
			return true
		}
	}
	s, ok := t.Underlying().(*types.Struct)
	return types.IsInterface(t) || ok && slices.ContainsFunc(slices.Collect(s.Fields()), func(f *types.Var) bool { return f.Exported() || f.Embedded() })
}

// shape keeps of unexported fields only that there are some, and whether they can be compared.
func (p *printer) shape(t types.Type) string {
	var lines, hidden string
	switch t := t.(type) {
	case *types.Struct:
		for field := range t.Fields() {
			switch {
			case field.Embedded() && (field.Exported() || p.promotes(field.Type())):
				lines += "\t" + p.text(field.Type()) + "\n"
			case field.Exported():
				lines += "\t" + field.Name() + " " + p.text(field.Type()) + "\n"
			case types.Comparable(t):
				hidden = "\t_ struct{}\n"
			default:
				hidden = "\t_ func()\n"
			}
		}
		return "struct {\n" + lines + hidden + "}"
	case *types.Interface:
		for embedded := range t.EmbeddedTypes() {
			lines += "\t" + p.text(embedded) + "\n"
		}
		for m := range t.ExplicitMethods() {
			lines += "\t" + p.method(m) + "\n"
		}
		return "interface {\n" + lines + "}"
	}
	return p.text(t)
}
