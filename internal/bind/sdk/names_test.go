package sdk

import (
	"fmt"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/internal/bind/csharp"
	"github.com/tickhall/tickhall/internal/bind/godot"
	"github.com/tickhall/tickhall/internal/bind/model"
)

// These read each language's public names from its text, so that the pins need no compiler. They rely on one
// declaration a line, and on its indentation.

var (
	csharpType      = regexp.MustCompile(`^(?:[a-z]+ )*(namespace|class|struct|enum|interface) ([\w.]+(?:<\w+>)?)`)
	csharpPublic    = regexp.MustCompile(`^(?:\[.*?\] )?((?:public|protected) .*?)(?: =>.*| : base\(.*|;.*|$)`)
	csharpInitial   = regexp.MustCompile(`^([^(]*?) = .*`)
	csharpHidden    = regexp.MustCompile(` (private|internal|private protected) set;`)
	csharpAccessors = regexp.MustCompile(`\{ get;.*?\}`)
	csharpValue     = regexp.MustCompile(`^(\w+)(?: = (\d+))?,$`)
	csharpSpace     = regexp.MustCompile(`global::(System\.(Collections\.Generic\.|Threading\.(Tasks\.)?)?|Tickhall\.)`)
)

// csharpScope is a namespace or a type that a line is in.
type csharpScope struct {
	name         string
	public, enum bool
	values       int
}

func csharpNames(m *model.Model) (names []string) {
	for name, text := range csharp.Files(m) {
		if strings.HasPrefix(name, "csharp/") && path.Ext(name) == ".cs" {
			names = append(names, csharpNamesIn(csharpSpace.ReplaceAllString(string(text), ""))...)
		}
	}
	return names
}

func csharpNamesIn(text string) (names []string) {
	scopes := map[int]*csharpScope{} // by the indentation of their members
	for line := range strings.Lines(text) {
		code := strings.TrimSpace(line)
		const step = 4
		indent := len(line) - len(strings.TrimLeft(line, " "))
		scope, signature := scopes[indent], csharpSignature(code)
		visible := scope != nil && scope.public
		if visible && signature != "" {
			names = append(names, scope.name+": "+signature)
		}
		if value := csharpValue.FindStringSubmatch(code); visible && scope.enum && value != nil {
			if value[2] == "" {
				value[2] = fmt.Sprint(scope.values)
			}
			names = append(names, fmt.Sprintf("%s: %s = %s", scope.name, value[1], value[2]))
			scope.values++
		}
		switch declared := csharpType.FindStringSubmatch(code); {
		case declared == nil:
		case declared[1] == "namespace":
			scopes[indent+step] = &csharpScope{name: declared[2], public: true}
		default:
			scopes[indent+step] = &csharpScope{name: scope.name + "." + declared[2], public: visible && signature != "", enum: declared[1] == "enum"}
		}
	}
	return names
}

// csharpSignature returns a public declaration without its body or its initial value, and "" for any other line.
func csharpSignature(code string) string {
	code = csharpHidden.ReplaceAllString(code, "")
	accessors := csharpAccessors.FindString(code)
	if accessors != "" {
		code, _, _ = strings.Cut(code, " "+accessors)
	}
	found := csharpPublic.FindStringSubmatch(code)
	if found == nil {
		return ""
	}
	return strings.TrimSpace(csharpInitial.ReplaceAllString(found[1], "$1") + " " + accessors)
}

var (
	godotClass  = regexp.MustCompile(`^class (\w+)`)
	godotEnum   = regexp.MustCompile(`^enum (\w+) \{ (.*) \}`)
	godotMember = regexp.MustCompile(`^(?:@export )?(?:static )?(?:` +
		`var [a-zA-Z]\w*(?:: [\w\[\]]+)?|const [a-zA-Z]\w*(?: := ".*")?|func [a-zA-Z].*[^:]|(?:signal|class|class_name) [a-zA-Z].*[^:])`)
)

func godotNames(m *model.Model) (names []string) {
	// The node inherits from client.gd and world.gd. A game is handed no object of the other scripts.
	owners := map[string]string{"tickhall.gd": "Tickhall", "client.gd": "Tickhall", "world.gd": "Tickhall", "entity.gd": "ThEntity", "call.gd": "ThCall"}
	for name, text := range godot.V4.Files(m) {
		if owner := owners[path.Base(name)]; owner != "" {
			names = append(names, godotNamesIn(owner, string(text))...)
		}
	}
	return names
}

func godotNamesIn(script, text string) (names []string) {
	var class string
	for line := range strings.SplitSeq(text, "\n") {
		owner := script
		code, indented := strings.CutPrefix(line, "\t")
		switch found := godotClass.FindStringSubmatch(line); {
		case found != nil:
			class = found[1]
		case indented && class == "": // a function's body
			continue
		case indented:
			owner = class
		case line != "":
			class = ""
		}
		if member := godotMember.FindString(code); member != "" {
			names = append(names, owner+": "+member)
		}
		if enum := godotEnum.FindStringSubmatch(code); enum != nil {
			for i, value := range strings.Split(enum[2], ", ") {
				if !strings.Contains(value, "=") {
					value = fmt.Sprint(value, " = ", i)
				}
				names = append(names, enum[1]+": "+value)
			}
		}
	}
	return names
}

var (
	// jsDeclaration is a line with the comment before it, or a comment that stands alone.
	jsDeclaration = regexp.MustCompile(`(?m)^( *)(?:/\*\*((?s:.*?))\*/(?:\n *| ))?(.*)$`)
	jsExport      = regexp.MustCompile(`^export (?:async )?(?:class|function|const|let) (\w+)`)
	jsMember      = regexp.MustCompile(`^(?:static |async |get |set )*([a-zA-Z]\w*)(?:\(| =|;)`)
	jsProperty    = regexp.MustCompile(`^this\.(\w+) = `)
	jsLiteralKey  = regexp.MustCompile(`[{,] (\w+):`)
	// jsTag has a tag's kind, its type and its name. A type has braces up to four deep.
	jsTag = regexp.MustCompile(`@(typedef|property|param|returns) \{(` + strings.Repeat(`(?:[^{}]|\{`, 4) + `[^{}]*` + strings.Repeat(`\})*`, 4) + `)\} ?\[?([\w.]*)`)
	jsKey = regexp.MustCompile(`[{,*]\s*(\w+)\??:|[^\[]("[^"\]]+")|^("[^"]+")`)
)

// betweenTheHalves are the types with which tickhall.js talks to the Go half.
var betweenTheHalves = strings.Fields("GoFunction GoGame Message Listeners Joined Collection")

func javaScriptNames(t *testing.T) (names []string) {
	for _, module := range []string{"tickhall.js", "netcode.js", "notices.js", "sticks.js"} {
		text, err := os.ReadFile("../../../cli/internal/site/files/" + module)
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range javaScriptNamesIn(string(text)) {
			names = append(names, module+": "+name)
		}
	}
	return names
}

// javaScriptNamesIn returns the exports, their members, and the keys and words of the types in their comments.
func javaScriptNamesIn(text string) (names []string) {
	var export string
	for _, found := range jsDeclaration.FindAllStringSubmatch(text, -1) {
		indent, comment, code := len(found[1]), found[2], found[3]
		if indent == 0 && code != "" {
			export = firstGroup(jsExport, code)
		}
		var name string
		switch member, property := firstGroup(jsMember, code), firstGroup(jsProperty, code); {
		case export == "":
		case indent == 0 && code != "":
			name = export
			for _, key := range jsLiteralKey.FindAllStringSubmatch(code, -1) {
				names = append(names, export+"."+key[1])
			}
		case indent == 2 && member != "" && strings.Contains(text, "export class "+export):
			name = export + "." + member
		case indent == 4 && property != "":
			name = export + "." + property
		}
		if name != "" {
			names = append(names, name)
		}
		names = append(names, jsDocNames(name, comment)...)
	}
	return names
}

// jsDocNames takes the comment on a public name, or with "" any other, of which only the typedefs are public.
func jsDocNames(owner, comment string) (names []string) {
	for _, tag := range jsTag.FindAllStringSubmatch(comment, -1) {
		kind, typ, name := tag[1], tag[2], tag[3]
		if kind == "typedef" {
			owner = "type " + name
		}
		if owner == "" || slices.Contains(betweenTheHalves, strings.TrimPrefix(owner, "type ")) {
			continue
		}
		holder := owner
		switch _, option, isOption := strings.Cut(name, "."); {
		case kind == "property":
			holder += "." + name
		case kind == "returns":
			holder += " returns"
		case isOption:
			holder += " takes " + option
		case kind == "param":
			holder += " takes"
		}
		if kind != "returns" && !strings.HasSuffix(holder, " takes") {
			names = append(names, holder)
		}
		for _, key := range jsKey.FindAllStringSubmatch(typ, -1) {
			names = append(names, holder+" "+strings.Join(key[1:], ""))
		}
	}
	return names
}

func firstGroup(pattern *regexp.Regexp, text string) string {
	if found := pattern.FindStringSubmatch(text); found != nil {
		return found[1]
	}
	return ""
}
