package rules

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"sort"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/tickhall/tickhall/internal/fleet/registry"
)

// DefaultFile is the queue file of a game that has none.
const DefaultFile = "queues: {default: {teams: 2, team_size: 1}}"

const (
	// version is that of the file's format. A file that states none is of version 1, whatever this is.
	version = 1

	maxFileBytes     = 256 << 10
	maxQueues        = 256
	maxChoices       = 16
	maxValues        = 256
	maxSettingsBytes = 16 << 10
)

// Parse reads a queue file. Its error gives the line of the first mistake.
func Parse(file []byte) (Queues, error) {
	if len(file) > maxFileBytes {
		return nil, fmt.Errorf("the queue file is too large; keep it to %d KiB", maxFileBytes>>10)
	}
	var document, second yaml.Node
	decoder := yaml.NewDecoder(bytes.NewReader(file))
	err := decoder.Decode(&document)
	if err == nil {
		err = decoder.Decode(&second)
	}
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		return nil, syntaxError(file, err)
	case len(document.Content) == 0:
		return nil, errors.New(`the queue file is empty; start it with "queues:"`)
	case err == nil && second.Content[0].Tag != "!!null":
		return nil, fmt.Errorf(`line %d: a second document starts here; keep every queue under one "queues:"`, second.Line)
	}

	queues := Queues{}
	root := value{name: "the file", line: 1, node: document.Content[0]}
	left := maxNodes
	if err := checkShape(root.node, &left); err != nil {
		return nil, err
	}
	// The version comes first, since a newer file may have keys that are unknown here.
	if err := root.each(checkVersion); err != nil {
		return nil, err
	}
	err = root.read(fields{
		"version": checkVersion,
		"queues": func(v value) error {
			return v.each(func(v value) (err error) {
				if len(queues) == maxQueues { // merges can bring more than a mapping holds
					return v.errorf("is one queue too many; the limit is %d", maxQueues)
				}
				queues[v.name], err = parseQueue(v)
				return err
			})
		},
	})
	if err == nil && len(queues) == 0 {
		err = root.errorf(`has no queue; add one under "queues:"`)
	}
	if err != nil {
		return nil, err
	}
	return queues, nil
}

func checkVersion(v value) error {
	if v.name != "version" {
		return nil
	}
	switch n, _ := strconv.Atoi(v.node.Value); {
	case n > version:
		return v.errorf("is %d, and this build reads version %d; update Tickhall", n, version)
	case n < 1:
		return v.errorf("is that of the file's format, and must be %d, not %.40q", version, v.node.Value)
	}
	return nil
}

// syntaxHints are the causes of a syntax error that are hard to see, and that the YAML library does not name.
var syntaxHints = []struct {
	pattern *regexp.Regexp
	remedy  string
}{
	{regexp.MustCompile(`(?m)^ *\t`), "is indented with a tab; use spaces"},
	{regexp.MustCompile("\u00a0"), "has a no-break space, as text copied from a page may; use a plain one"},
	{regexp.MustCompile("(?m)^```"), "is a Markdown fence; remove it"},
	{regexp.MustCompile(`\A\x{feff}?\pL[^:\n]*\n`), "has no colon; if it is a title, start it with #"},
}

// syntaxError adds the line where the YAML library leaves it out, as it does for bad bytes, unknown anchors and the
// first line: it is the last line of the shortest prefix of the file that fails in the same way.
func syntaxError(file []byte, err error) error {
	message := strings.TrimPrefix(err.Error(), "yaml: ")
	if !strings.HasPrefix(message, "line ") {
		lines := bytes.SplitAfter(file, []byte("\n"))
		last := sort.Search(len(lines)-1, func(i int) bool {
			again := yaml.Unmarshal(bytes.Join(lines[:i+1], nil), new(yaml.Node))
			return again != nil && again.Error() == err.Error()
		})
		message = fmt.Sprintf("line %d: %s", last+1, message)
	}
	for _, hint := range syntaxHints {
		if at := hint.pattern.FindIndex(file); at != nil {
			return fmt.Errorf("%s; line %d %s", message, 1+bytes.Count(file[:at[0]], []byte("\n")), hint.remedy)
		}
	}
	return fmt.Errorf("%s; the file must be YAML in UTF-8, indented with spaces", message)
}

func parseQueue(v value) (*Queue, error) {
	if err := registry.CheckName("queue", v.name); err != nil {
		return nil, fmt.Errorf("line %d: %w", v.line, err)
	}
	q := &Queue{Name: v.name, DefaultSkill: 1500, Recovery: true}
	smaller, roleList := v, v
	err := v.read(fields{
		"teams":     integer(&q.Teams, 1, MaxPlayers),
		"team_size": integer(&q.TeamSize, 1, MaxPlayers),
		"roles": func(v value) error {
			roleList = v
			return roles(&q.Roles)(v)
		},
		"smaller": func(v value) error {
			smaller = v
			return v.read(fields{
				"after":     duration(&q.SmallerAfter),
				"teams":     integer(&q.Smallest.Teams, 1, MaxPlayers),
				"team_size": integer(&q.Smallest.TeamSize, 1, MaxPlayers),
			}, "after")
		},
		"skill":            widening(&q.Skill, "window", fields{"default": number(&q.DefaultSkill, -MaxSkill)}),
		"ping":             widening(&q.Ping, "limit", fields{}),
		"attributes":       choices(&q.Attributes),
		"accept":           duration(&q.Accept),
		"timeout":          duration(&q.Timeout),
		"settings":         settings(&q.Settings),
		"private":          boolean(&q.Private),
		"private_settings": choices(&q.PrivateSettings),
		"rating":           rating(&q.Rating),
		"recovery":         boolean(&q.Recovery),
		"room":             room(&q.Room),
		"spectators":       spectators(&q.Spectators),
	}, "teams", "team_size")
	if err != nil {
		return nil, err
	}
	if err := checkRoles(q, roleList); err != nil {
		return nil, err
	}
	q.Smallest = Shape{cmp.Or(q.Smallest.Teams, q.Teams), cmp.Or(q.Smallest.TeamSize, q.TeamSize)}
	switch {
	case q.Players() > MaxPlayers:
		return nil, v.errorf("has %d players a match; lower teams or team_size to make at most %d", q.Players(), MaxPlayers)
	case q.Smallest.Teams > q.Teams || q.Smallest.TeamSize > q.TeamSize || smaller != v && q.Smallest == q.Shape:
		return nil, smaller.errorf("must give fewer teams than %d or a team_size under %d, and raise neither", q.Teams, q.TeamSize)
	case q.Accept > 0 && q.Players() > registry.MaxBound:
		return nil, v.errorf("asks %d players to accept, and one would hold up all; remove accept, or keep to %d", q.Players(), registry.MaxBound)
	case q.Room != nil && (q.Accept > 0 || q.Rating != nil || q.Skill != nil || smaller != v):
		return nil, v.errorf("has rooms, which seat whoever comes; remove its accept, rating, skill and smaller")
	case q.Rating != nil && q.Teams < 2:
		return nil, v.errorf("has one team, so there is nobody to rate it against; remove its rating")
	case len(q.PrivateSettings) > 0 && !q.Private:
		return nil, v.errorf(`has private_settings but allows no private matches; add "private: true"`)
	}
	return q, nil
}

// widening reads a mapping with the keys start, widen_per_second and max_start, beside others.
func widening(into **Widening, start string, known fields) reader {
	return func(v value) error {
		w := &Widening{Max: math.Inf(1)}
		known[start], known["widen_per_second"], known["max_"+start] = number(&w.Start, 0), number(&w.PerSecond, 0), number(&w.Max, 0)
		if err := v.read(known, start); err != nil {
			return err
		}
		if w.Max < w.Start {
			return v.errorf("has a max_%s under its %[1]s; raise it to at least %g", start, w.Start)
		}
		*into = w
		return nil
	}
}

// choices reads a list of names, or a mapping from each name to its allowed values.
func choices(into *map[string][]string) reader {
	return func(v value) error {
		*into = map[string][]string{}
		add := func(name string, values []string) error {
			if err := registry.CheckName(v.name+":", name); err != nil {
				return fmt.Errorf("line %d: %w", v.line, err)
			}
			if len(values) > maxValues || slices.ContainsFunc(values, func(word string) bool { return len(word) > MaxValueBytes }) {
				return v.errorf("gives %s too many values, or too long a one; keep to %d, of %d bytes each", name, maxValues, MaxValueBytes)
			}
			(*into)[name] = values
			if len(*into) > maxChoices {
				return v.errorf("has too many names; the limit is %d", maxChoices)
			}
			return nil
		}
		if v.node.Kind == yaml.MappingNode {
			return v.each(func(choice value) error {
				values, err := choice.list()
				return cmp.Or(err, add(choice.name, values))
			})
		}
		names, err := v.list()
		for _, name := range names {
			err = cmp.Or(err, add(name, nil))
		}
		return err
	}
}

func settings(into *map[string]string) reader {
	return func(v value) error {
		*into = map[string]string{}
		size := 0
		return v.each(func(setting value) error {
			switch {
			case setting.node.Kind != yaml.ScalarNode:
				return setting.errorf("must be one value, such as a word or a number")
			case setting.node.Tag == "!!null": // as the 8 in {gravity: 9,8} is
				return setting.errorf(`is a setting with no value; write "" for an empty one, and put quotes around a value with a comma`)
			}
			size += len(setting.name) + len(setting.node.Value)
			if size > maxSettingsBytes {
				return v.errorf("is too large; keep it to %d bytes", maxSettingsBytes)
			}
			(*into)[setting.name] = setting.node.Value
			return nil
		})
	}
}
