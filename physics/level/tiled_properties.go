package level

import (
	"cmp"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"strings"
)

// tiledProperties are custom properties as text. A class or a list is the JSON that Tiled writes for it, from either syntax.
type tiledProperties map[string]string

func (p *tiledProperties) UnmarshalJSON(data []byte) error {
	var list []struct {
		Name  string
		Value any
	}
	if json.Unmarshal(data, &list) != nil {
		return fmt.Errorf("properties must be a list of names and values, and not %.40q; save the map with Tiled 1.2 or later", data)
	}
	*p = tiledProperties{}
	for _, property := range list {
		p.set(property.Name, property.Value)
	}
	return nil
}

func (p *tiledProperties) UnmarshalXML(d *xml.Decoder, start xml.StartElement) error {
	var element struct {
		Properties []xmlProperty `xml:"property"`
	}
	if err := d.DecodeElement(&element, &start); err != nil {
		return err
	}
	*p = tiledProperties{}
	for _, property := range element.Properties {
		p.set(property.Name, property.value())
	}
	return nil
}

func (p *tiledProperties) set(name string, value any) {
	encoded, _ := json.Marshal(value) // it has only what JSON can hold
	(*p)[name] = jsonText(encoded)
}

// xmlProperty is a property, a member of a class, or an item of a list.
type xmlProperty struct {
	Name         string        `xml:"name,attr"`
	Type         string        `xml:"type,attr"`
	PropertyType string        `xml:"propertytype,attr"`
	Value        string        `xml:"value,attr"`
	Lines        string        `xml:",chardata"` // a value of several lines
	Members      []xmlProperty `xml:"properties>property"`
	Items        []xmlProperty `xml:"item"`
}

// value returns what the property would decode to in a JSON map.
func (p *xmlProperty) value() any {
	switch p.Type {
	case "class":
		members := map[string]any{}
		for _, member := range p.Members {
			members[member.Name] = member.value()
		}
		return members
	case "list":
		items := make([]map[string]any, len(p.Items))
		for i, item := range p.Items {
			items[i] = map[string]any{"type": cmp.Or(item.Type, "string"), "value": item.value()}
			if item.PropertyType != "" {
				items[i]["propertytype"] = item.PropertyType
			}
		}
		return items
	case "bool", "int", "float", "object":
		var scalar any
		if json.Unmarshal([]byte(p.Value), &scalar) == nil {
			return scalar
		}
	}
	if strings.TrimSpace(p.Lines) == "" {
		return p.Value
	}
	return cmp.Or(p.Value, p.Lines)
}
