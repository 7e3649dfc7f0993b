package rules

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"
)

// value is a YAML value with the key that leads to it, so that each mistake can be given a name and a line.
type value struct {
	name string
	line int
	node *yaml.Node
}

type (
	reader func(value) error
	fields map[string]reader
)

func (v value) errorf(format string, args ...any) error {
	return fmt.Errorf("line %d: %.40s %s", v.line, v.name, fmt.Sprintf(format, args...))
}

// The YAML library compares every key of a mapping with every other, with an error for each equal pair, and its guard
// against aliases counts within one call of Decode alone. These limits are checked before any such call.
const (
	maxEntries = 256
	maxNodes   = 50_000
)

// checkShape counts a tree's nodes against a budget, with each alias expanded.
func checkShape(node *yaml.Node, left *int) error {
	*left--
	if *left < 0 {
		return fmt.Errorf("line %d: the file has over %d keys and values once its aliases are expanded; use fewer, and no alias inside its own anchor",
			node.Line, maxNodes)
	}
	if node.Alias != nil {
		return checkShape(node.Alias, left)
	}
	if node.Kind == yaml.MappingNode {
		if err := checkKeys(node); err != nil {
			return err
		}
	}
	for _, child := range node.Content {
		if err := checkShape(child, left); err != nil {
			return err
		}
	}
	return nil
}

func checkKeys(mapping *yaml.Node) error {
	lines := map[string]int{}
	for pair := range slices.Chunk(mapping.Content, 2) {
		switch key := pair[0]; {
		case key.Kind != yaml.ScalarNode || key.Tag == "!!null": // the library would skip a null key
			return fmt.Errorf("line %d: a key is missing or is not a word; write one, in quotes if it is null", key.Line)
		case lines[key.Value] != 0:
			return fmt.Errorf("line %d: %.40q is on line %d too; remove one", key.Line, key.Value, lines[key.Value])
		case len(lines) == maxEntries:
			return fmt.Errorf("line %d: %.40q is one entry too many; the limit is %d", key.Line, key.Value, maxEntries)
		default:
			lines[key.Value] = key.Line
		}
	}
	return nil
}

// each visits the entries of a mapping in the file's order, with anchors and merges resolved.
func (v value) each(visit reader) error {
	if v.node.Kind != yaml.MappingNode && v.node.Tag != "!!null" {
		return v.errorf(`must hold "key: value" entries; check the colons, the space after each, and the indentation`)
	}
	var nodes map[string]yaml.Node
	if err := v.node.Decode(&nodes); err != nil {
		return v.errorf("cannot be read (%.100s); check its tags, and that each << names a mapping", strings.Join(strings.Fields(err.Error()), " "))
	}
	lines := map[string]int{}
	for pair := range slices.Chunk(v.node.Content, 2) {
		lines[pair[0].Value] = pair[0].Line
	}
	var entries []value
	for name, node := range nodes {
		entries = append(entries, value{name, cmp.Or(lines[name], node.Line), cmp.Or(node.Alias, &node)})
	}
	slices.SortFunc(entries, func(a, b value) int {
		return cmp.Or(a.line-b.line, nodes[a.name].Column-nodes[b.name].Column, strings.Compare(a.name, b.name))
	})
	for _, entry := range entries {
		if err := visit(entry); err != nil {
			return err
		}
	}
	return nil
}

// read hands each entry of a mapping to its reader.
func (v value) read(known fields, required ...string) error {
	seen := map[string]bool{}
	err := v.each(func(entry value) error {
		read := known[entry.name]
		if _, err := strconv.Atoi(entry.name); err == nil && v.node.Style == yaml.FlowStyle {
			return fmt.Errorf("line %d: a comma cuts %.40s off a number in %s; write 1500 or 12.5, with no comma", entry.line, entry.name, v.name)
		}
		if read == nil {
			return fmt.Errorf("line %d: unknown key %.40q in %s; %s", entry.line, entry.name, v.name,
				Suggest(entry.name, slices.Sorted(maps.Keys(known))))
		}
		seen[entry.name] = true
		return read(entry)
	})
	for _, name := range required {
		if err == nil && !seen[name] {
			err = v.errorf("lacks %q; add it", name)
		}
	}
	return err
}

// list reads a list of words, or one word alone.
func (v value) list() ([]string, error) {
	if v.node.Kind == yaml.ScalarNode && v.node.Tag != "!!null" && !strings.Contains(v.node.Value, ",") {
		return []string{v.node.Value}, nil
	}
	var words []string
	if err := v.node.Decode(&words); err != nil {
		return nil, v.errorf("must be a list of words, such as [a, b]")
	}
	return words, nil
}

func integer(into *int, least, most int) reader {
	return func(v value) error {
		n, err := strconv.Atoi(v.node.Value)
		if err != nil || n < least || n > most {
			return v.errorf("must be a whole number from %d to %d, not %.40q", least, most, v.node.Value)
		}
		*into = n
		return nil
	}
}

func number(into *float64, least float64) reader {
	return func(v value) error {
		n, err := strconv.ParseFloat(v.node.Value, 64)
		if inRange := n >= least && n <= MaxSkill; err != nil || !inRange {
			return v.errorf("must be a number from %.0f to %.0f, not %.40q", least, MaxSkill, v.node.Value)
		}
		*into = n
		return nil
	}
}

// duration reads 90s or 1m30s. A bare number is seconds.
func duration(into *time.Duration) reader {
	return func(v value) error {
		text := v.node.Value
		if _, err := strconv.ParseFloat(text, 64); err == nil {
			text += "s"
		}
		d, err := time.ParseDuration(text)
		if err != nil || d < 0 || d > 24*time.Hour {
			return v.errorf("must be a time up to 24h, such as 30s or 2m, not %.40q", v.node.Value)
		}
		*into = d
		return nil
	}
}

func boolean(into *bool) reader {
	return func(v value) error {
		err := v.node.Decode(into)
		if err != nil || v.node.Tag == "!!null" {
			return v.errorf("must be true or false, not %.40q", v.node.Value)
		}
		return nil
	}
}
