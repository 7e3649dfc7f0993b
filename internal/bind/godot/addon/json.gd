## Turns values into the helper's JSON and back. Godot's own writer rounds numbers, and leaves control characters bare.
##
## A form says how a value travels. It is [kind], ["list", form], ["map", form], ["enum", numbers by name] or ["object", class].
## Such a class has _fields(), which returns a [key, property, form] for each.
extends RefCounted

const MAX_INT := 9223372036854775807
const SPECIAL_NUMBERS := {"NaN": NAN, "Infinity": INF, "-Infinity": -INF}


## Takes what Godot's parser made, which must not be null.
static func decode(form: Array, data: Variant) -> Variant:
	match form[0]:
		"int32", "uint32", "int64", "uint64":
			return _parse_integer(data) if data is String else int(data)
		"float":
			return SPECIAL_NUMBERS[data] if data is String else data
		"duration":
			return data.trim_suffix("s").to_float()
		"bytes":
			return Marshalls.base64_to_raw(data) if data != "" else PackedByteArray()
		"enum":
			return form[1].get(data, 0) if data is String else int(data)
		"list":
			var items: Array = []
			for item in data:
				items.append(decode(form[1], item))
			return items
		"map":
			var entries: Dictionary = {}
			for key in data:
				entries[key] = decode(form[1], data[key])
			return entries
		"object":
			var object: Object = form[1].new()
			for field in object.call("_fields"):
				if data.get(field[0]) != null:
					object.set(field[1], decode(field[2], data[field[0]]))
			return object
	return data


## A uint64 above the largest int wraps around, and so keeps its bits.
static func _parse_integer(text: String) -> int:
	var last: int = text.length() - 1
	if text.begins_with("-") or last == 0:
		return int(text)
	return int(text.substr(0, last)) * 10 + int(text.substr(last, 1))


static func encode(form: Array, value: Variant) -> String:
	var parts: Array = []
	if value == null:
		return "{}" if form[0] == "object" else "null"
	match form[0]:
		"uint64":
			return _unsigned(value)
		"duration":
			return "\"%.9fs\"" % value
		"bytes":
			return quote(Marshalls.raw_to_base64(value) if value.size() > 0 else "")
		"object":
			for field in value.call("_fields"):
				var member: Variant = value.get(field[1])
				if member != null:
					parts.append(quote(field[0]) + ":" + encode(field[2], member))
			return "{" + _joined(parts) + "}"
	var item_form: Array = form[1] if form[0] == "list" or form[0] == "map" else form
	match typeof(value):
		TYPE_BOOL:
			return "true" if value else "false"
		TYPE_INT:
			return str(value)
		TYPE_FLOAT:
			return _number(value)
		TYPE_ARRAY:
			for item in value:
				parts.append(encode(item_form, item))
			return "[" + _joined(parts) + "]"
		TYPE_DICTIONARY:
			for key in value:
				parts.append(quote(str(key)) + ":" + encode(item_form, value[key]))
			return "{" + _joined(parts) + "}"
	return quote(str(value))


static func quote(text: String) -> String:
	var escaped: String = text.replace("\\", "\\\\").replace("\"", "\\\"")
	for code in range(1, 32):
		escaped = escaped.replace(char(code), "\\" + "u%04x" % code)
	return "\"" + escaped + "\""


static func _joined(parts: Array) -> String:
	return ",".join(PackedStringArray(parts))


static func _unsigned(bits: int) -> String:
	if bits >= 0:
		return str(bits)
	var half: int = ((bits & MAX_INT) >> 1) | (1 << 62)
	var tens: int = half / 5
	return str(tens) + str(bits - tens * 10)


static func _number(number: float) -> String:
	if is_nan(number):
		return "\"NaN\""
	if is_inf(number):
		return "\"Infinity\"" if number > 0 else "\"-Infinity\""
	if number == 0 or (abs(number) >= 0.001 and abs(number) < 1000000000000000.0):
		return "%.16f" % number
	var exponent: int = int(floor(log(abs(number)) / log(10.0)))
	return "%.16fe%d" % [number / pow(10.0, exponent), exponent]
