package godot

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/tickhall/tickhall/internal/bind/model"
)

// reserved are the words that cannot name a member of any class, in one version or the other: keywords, built-in
// types and functions, and the members of Object and RefCounted.
const reserved = `
	and as assert await break breakpoint case class class_name const continue do elif else enum export extends false for func if in is
	master mastersync match namespace not null onready or pass preload puppet puppetsync remote remotesync return self setget signal
	slave static super switch sync tool trait true var void when while yield
	bool float int
	abs acos asin atan atan2 bytes2var cartesian2polar ceil char clamp convert cos cosh db2linear decimals dectime deg2rad dict2inst ease
	exp floor fmod fposmod funcref get_stack hash inst2dict instance_from_id inverse_lerp is_equal_approx is_inf is_instance_valid is_nan
	is_zero_approx len lerp lerp_angle linear2db load log max min move_toward nearest_po2 ord parse_json polar2cartesian posmod pow print
	print_debug print_stack printerr printraw prints printt push_error push_warning rad2deg rand_range rand_seed randf randi randomize
	range range_lerp round seed sign sin sinh smoothstep sqrt step_decimals stepify str str2var tan tanh to_json type_exists typeof
	validate_json var2bytes var2str weakref wrapf wrapi
	add_user_signal call call_deferred callv can_translate_messages cancel_free connect disconnect emit_signal free get get_class
	get_incoming_connections get_indexed get_instance_id get_meta get_meta_list get_method_list get_property_list get_reference_count
	get_script get_signal_list has_connections has_meta has_method has_signal has_user_signal init_ref is_blocking_signals is_class
	is_connected is_queued_for_deletion new notification property_list_changed reference remove_meta script script_changed set
	set_block_signals set_deferred set_indexed set_meta set_script to_string tr tr_n unreference`

// What entity.gd declares; and what the node inherits, as far as a generated name can be like it.
const (
	entityMembers = " serial id owner owned predicted despawned"
	nodeMembers   = " request_ready input input_needed updated state_changed helper_path helper_timeout_seconds update_frame begin_update end_update find_entity roster"
)

// renamed are the bridge's names that Godot has taken.
var renamed = map[string]string{"disconnect": "disconnect_from_match", "Self": "self_id"}

// Member returns what the node calls one of the bridge's calls or notices, or a field of a frame's head.
func Member(name string) string {
	if other, ok := renamed[name]; ok {
		return other
	}
	return model.Snake(name)
}

// Without a prefix, a class or an enum could be like one of the engine's classes or of the project's, which Godot
// refuses even for an inner class. The game has its own, so that a new type of the SDK takes no name from it.
const (
	sdkPrefix  = "Th"
	gamePrefix = "ThGame"
)

// claimType names a class or an enum of the game's.
func (g *generator) claimType(name string) string {
	return g.types.Claim(gamePrefix + model.Pascal(name))
}

// quote makes a literal of any text. It escapes the first letter of whatever forGodot3 would take for code.
func quote(text string) string {
	risky := map[int]bool{}
	for _, r := range forGodot3 {
		for _, match := range r.pattern.FindAllStringIndex(text, -1) {
			risky[match[0]] = true
		}
	}
	var b strings.Builder
	for i, r := range text {
		invisible := r <= 0xffff && !unicode.IsPrint(r)
		if risky[i] || invisible || r == '"' || r == '\\' {
			fmt.Fprintf(&b, `\u%04x`, r)
		} else {
			b.WriteRune(r)
		}
	}
	return `"` + b.String() + `"`
}
