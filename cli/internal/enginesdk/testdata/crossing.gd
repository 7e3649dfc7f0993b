# Is moved to another match.
extends "suite.gd"

var heard: Array = []


func hear_spawn(ferry: Tickhall.ThGameFerry) -> void:
	heard.append(["spawned", ferry.id])


func hear_despawn(ferry: Tickhall.ThGameFerry, reason: int) -> void:
	heard.append([reason, ferry.id])


# Both ferries have one id, so any other order breaks a game that keeps its nodes by id.
func test_a_move_clears_one_match_away_before_it_shows_the_next() -> void:
	var client := new_client()
	var options := Tickhall.ThConfigureOptions.new()
	options.addresses = [OS.get_environment("LOBBY")]
	client.configure(options)
	yield(value_of(client.play(Tickhall.ThPlayOptions.new())), "completed")
	yield(until(client, "x.ferry_entities"), "completed")
	client.connect("ferry_spawned", self, "hear_spawn")
	client.connect("ferry_despawned", self, "hear_despawn")
	client.input.leave = true
	yield(client, "moved")
	same("the signals", heard, [[Tickhall.ThDespawn.LEFT_MATCH, 1], ["spawned", 1]])
